import assert from "node:assert/strict";
import { capture, OFFERS_BRINDLE } from "../../support/cycle.mjs";
import {
  bySubject,
  checkClaim,
  observed,
  openSigned,
  press,
  pressOn,
  RANKED_FIVE,
  REVIEW,
  startWithFive,
  untilAcceptable,
} from "../../support/reviewing.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

const field = (page, name) => page.locator(`#fact [name=${name}]`);

async function assertHeadsApart(page) {
  await page.setViewportSize({ width: 320, height: 800 });
  const spilling = await page
    .locator(".labels thead th + th")
    .evaluateAll((heads) => heads.filter((head) => head.scrollWidth > head.clientWidth).length);
  assert.equal(spilling, 0);
  await page.setViewportSize({ width: 1200, height: 800 });
}

async function typeThroughMishaps(page) {
  await page.locator("#answer mark").first().dblclick();
  assert.equal(await page.locator("#fact").isVisible(), false);
  await page.locator("h1").click();
  await press(page, "3", "r", "n", "1", "f");
  await checkClaim(page, { category: "price", verdict: "unverifiable", note: "Not shown" });
  await press(page, "f");
  await field(page, "claim").fill("the best choice");
  await field(page, "references").fill("https://kestwick.example/");
  const copy = { name: "page.html", mimeType: "text/html", buffer: Buffer.from("<p>Copy") };
  await field(page, "copy").setInputFiles(copy);
  await field(page, "about").selectOption("kestwick");
  await press(page, "Escape");

  // Skip twice, which comes back to this answer, and reload.
  await pressOn(page, "s");
  await pressOn(page, "s");
  await page.reload();
  await sees(page, "Your unsaved changes are back");
  await page.waitForFunction(`document.querySelector("[name=copy]").files.length`);
  assert.equal(await field(page, "references").inputValue(), "https://kestwick.example/");
  await assertAccessible(page);
  await assertHeadsApart(page);
  await field(page, "category").selectOption("feature");
  await field(page, "verdict").selectOption("incorrect");
  await page.context().setOffline(true);
  await click(page, "Add the check");
  await sees(page, "did not reach geoloop");
  await page.context().setOffline(false);
  await click(page, "Add the check");
  await page.locator("#fact").waitFor({ state: "hidden" });
  await page.context().setOffline(true);
  await click(page, "Accept");
  await sees(page, "cannot be reached");
  await page.context().setOffline(false);
}

async function acceptAgainAndAgain(box, page) {
  // The clock stands still but for these steps, so a busy machine cannot end the wait.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 600_000);
  await pressOn(page, "Enter");
  const accept = page.getByRole("button", { name: "Accept" });
  for (const again of ["Enter", "click", "Enter", "click"]) {
    await page.clock.runFor(400);
    await (again === "click" ? accept.click({ force: true }) : press(page, again));
  }
  await sees(page, "This is the next answer");
  const { brindle, kestwick, tallowby, pemberlow } = bySubject(box);
  assert.deepEqual(
    [brindle, kestwick, tallowby, pemberlow].map((it) => it.factChecks?.length),
    [1, 1, 0, undefined],
  );
  assert.deepEqual([observed(box).length, tallowby.classification.recommended], [5, false]);
  assert.equal(box.read(`run/${kestwick.factChecks[0].evidenceRefs[0]}`), "<p>Copy");
  assert.equal(await page.evaluate("localStorage.length"), 0);
  await page.clock.resume();
  await untilAcceptable(page);
}

/** Someone else saves this answer first, and the labels that lost amend theirs. */
async function loseAndAmend(box, bench, page, other) {
  const theirs = Object.keys(bySubject(box)).map((subject) => ["subject", subject]);
  await bench.request(`${REVIEW}/${other.id}`, { form: [["reviewer", "First"], ...theirs] });
  assert.equal(await pressOn(page, "Enter"), 409);
  await page.getByRole("link", { name: "See the review that stands" }).click();
  await click(page, "Fill them in");
  await page.getByLabel("Why it changes").fill("It is offered");
  for (const brand of ["Kestwick", "Brindle"])
    await Promise.all([
      page.waitForNavigation(),
      page.locator(".records").getByRole("link", { name: brand }).click(),
    ]);
  await pressOn(page, "Enter");
  assert.equal(bySubject(box).brindle.classification.recommended, true);
}

workbenchScenario("nothing typed in a review is lost, or signed unread", async (box, serve) => {
  startWithFive(box);
  const ranked = capture(box, RANKED_FIVE);
  const other = capture(box, OFFERS_BRINDLE, { prompt: "buy-2" });
  const bench = await serve();
  const page = await openSigned(bench, `${REVIEW}/${ranked.id}`);

  await typeThroughMishaps(page);
  await acceptAgainAndAgain(box, page);
  await loseAndAmend(box, bench, page, other);

  await page.goto(`${bench.origin}/run/run/answer/${ranked.id}`);
  await page.getByLabel("Ranked list of").check();
  await page.getByLabel("Why it changes").fill("It is ranked");

  // A reload after a refusal keeps what was mended, and does not send the refused form again.
  const first = page.locator("#labels td input[inputmode=numeric]").first();
  await first.fill("1");
  assert.equal(await pressOn(page, "Enter"), 422);
  await first.fill("2");
  assert.equal((await page.reload()).status(), 200);
  assert.equal(await first.inputValue(), "2");
  await page.getByLabel("Why it changes").fill("It is ranked");
  await pressOn(page, "Enter");
  assert.deepEqual(
    observed(box)
      .slice(0, 5)
      .map(({ ranking }) => [ranking.subjectPosition, ranking.listLength]),
    [2, 1, 3, 4, null].map((place) => [place, 4]),
  );
});
