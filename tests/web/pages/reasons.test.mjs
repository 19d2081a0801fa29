// Tone in Review, on an answer's page, and on the Reasons page.
import assert from "node:assert/strict";
import { listAt } from "../../support/answers.mjs";
import { openSigned, press, pressOn, REVIEW } from "../../support/reviewing.mjs";
import { assertShows } from "../../support/sandbox.mjs";
import { DEAR, SLOW, startJudged, toneLines } from "../../support/tones.mjs";
import { assertAccessible, workbenchScenario } from "../../support/workbench.mjs";

const shown = (page) => page.locator("main").innerText();
const tones = (page) => page.locator(".tone").evaluateAll((all) => all.map(({ value }) => value));

async function review(box, page, go, id) {
  await go(`${REVIEW}/${id}`);
  await press(page, "1");
  assert.deepEqual(await tones(page), ["positive", "negative"]);
  assertShows(await shown(page), "The judge’s tone for Brindle: Positive. Brindle is cheap &");
  await press(page, "t", "t");
  await page.getByLabel("Words that show the tone towards Brindle").fill(SLOW);
  await page.reload();
  assert.deepEqual(await tones(page), ["mixed", "negative"]);
  await assertAccessible(page);
  await pressOn(page, "Enter");
  assert.deepEqual(toneLines(box), [`brindle mixed ${SLOW}`, `kestwick negative ${DEAR}`]);

  await pressOn(page, "u");
  assert.deepEqual(await tones(page), ["mixed", "negative"]);
  await press(page, "2", "m", "t");
  assert.equal(await page.getByLabel("Kestwick is mentioned").isChecked(), false);
  const keys = await page.locator("#keys").textContent();
  assertShows(keys, "If it is mentioned, its next tone");
  assert.doesNotMatch(keys, /right company/);
  assert.deepEqual(await tones(page), ["mixed", "unreviewed"]);
  await press(page, "m", "t");
  await pressOn(page, "Enter");
  assert.deepEqual(toneLines(box).slice(2), [`brindle mixed ${SLOW}`, "kestwick unreviewed"]);
}

async function amend(box, page, go, id) {
  await go(`/run/run/answer/${id}/kestwick`);
  assertShows(await shown(page), "Reviewed by Test Reviewer", "A machine’s tone, not reviewed");
  const save = async (...keys) => {
    await press(page, ...keys);
    await page.getByLabel("Why it changes").fill("Read again");
    await pressOn(page, "Enter");
  };
  await save("r");
  assert.equal(toneLines(box).length, 4);
  await save("t", "t");
  assert.deepEqual(toneLines(box).slice(4), ["kestwick neutral"]);
  assertShows(await shown(page), /Test Reviewer, .*: Neutral\. Read again/, "Against: Price");
}

workbenchScenario("one key gives a tone, and Reasons counts it", async (box, serve) => {
  const ids = startJudged(box);
  const bench = await serve();
  const page = await openSigned(bench, "/run/run/reasons?basis=suggested");
  const go = (path) => page.goto(new URL(path, page.url()).href);
  assertShows(await shown(page), "2 of 3 mentions: 1 positive, 1 mixed", "Given by a machine: 2");
  const prices = page.locator("tr", { hasText: "“Brindle is cheap" });
  assert.equal(
    await prices.count(),
    2,
    "once for the price, whatever its markup, and once for the tone",
  );
  await review(box, page, go, ids[0]);
  await amend(box, page, go, ids[0]);

  await go("/run/run/reasons?basis=suggested");
  assertShows(
    await shown(page),
    "2 of 3 mentions: 2 mixed",
    "Tones reviewed: 1. Given by a machine: 1.",
    /Support\s+1 of 2\s+0 of 1/,
    "How to measure the rest",
  );
  await assertAccessible(page);
  const links = await page
    .locator('main a[href*="/answers?"][href*="set="]')
    .evaluateAll((all) => all.map((link) => [link.getAttribute("href"), link.textContent]));
  assert.ok(links.length > 20);
  for (const [address, count] of new Map(links))
    assert.equal((await listAt(bench, address)).ids.length, Number(count), address);
  await go("/run/run/reasons?basis=suggested&engine=gemini");
  assertShows(await shown(page), "1 of 1 mention: 1 mixed", /Negative[^]*not measured/);

  box.remove("run/judgements.jsonl");
  box.remove("run/tones.jsonl");
  await go("/run/run/reasons");
  assertShows(await shown(page), "answers about Brindle is not measured", "Set up a judge");
  assert.equal(await page.locator("main table").count(), 0);
});
