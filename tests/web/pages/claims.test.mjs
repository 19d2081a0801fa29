import assert from "node:assert/strict";
import { capture, IN_RUN, PNG, startCycle } from "../../support/cycle.mjs";
import { PLANS_URL } from "../../support/fixtures.mjs";
import { observed, openSigned, pressOn, untilAcceptable } from "../../support/reviewing.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

async function checkOnPage(page) {
  await page.goto(`${page.url()}?engine=copilot`);
  await sees(page, "This page counts every engine and question");
  assert.equal(await page.locator(".client-filter").count(), 0);
  await sees(page, "The answers disagree");
  await assertAccessible(page);
  await page.getByRole("link", { name: "Brindle costs £9 a month." }).click();
  await page.locator("[name=verdict]").selectOption("incorrect");
  await page.locator("[name=references]").fill(PLANS_URL.replace("https://", ""));
  await click(page, "Save the verdict");
  await sees(page, "The verdict has no evidence");
  const copy = { name: "plans.png", mimeType: "image/png", buffer: PNG };
  await page.locator("[name=copy]").setInputFiles(copy);
  await page.locator("[name=version]").fill(" ");
  await click(page, "Save the verdict");
  await sees(page, "Choose the file again");
  await page.locator("[name=version]").fill("May");
  await page.locator("[name=copy]").setInputFiles(copy);
  await click(page, "Save the verdict");
  await sees(page, "The verdict is saved");
  await page.getByText("The reference has changed").click();
  await sees(page, `${PLANS_URL} 1 verdict`);
  assert.equal(await page.locator("main h2").first().innerText(), "Verdict");
  await assertAccessible(page);
}

async function planAction(box, page, claim) {
  await page.goto(claim);
  await click(page, "Plan an action to correct it");
  await sees(page, "Plan a change");
  assert.equal(await page.locator("[name=prompt]:checked").count(), 2);
  assert.equal(await page.locator("[name=url]").inputValue(), PLANS_URL);
  const change = await page.locator("[name=change]").first().inputValue();
  box.accepts([
    "action",
    "add",
    "--prompt=buy-1",
    "--url",
    PLANS_URL,
    "--change",
    change,
    ...IN_RUN,
  ]);
  await page.goto(claim);
  await sees(page, "The action a1 is open for it.");
  assert.equal(await page.getByText("Plan an action to correct it").count(), 0);
}

workbenchScenario("a claim is checked once, and confirmed with each answer", async (box, serve) => {
  startCycle(box);
  const whole = capture(box, "Brindle costs **£9** a month.");
  const partly = capture(box, "Brindle is priced at 9 GBP per month. Brindle costs £12 a month.", {
    prompt: "buy-2",
  });
  const bench = await serve();
  const page = await openSigned(bench, "/run/run/claims");
  await checkOnPage(page);
  const copy = await page.getByRole("link", { name: "Saved copy" }).getAttribute("href");
  assert.equal((await bench.request(copy)).status, 200);
  const claim = page.url();

  for (const { id } of [whole, partly]) {
    await page.goto(new URL(`/run/run/review/${id}`, claim).href);
    await sees(page, "Checked before");
    assert.deepEqual(
      await page.locator(".known > p q").allInnerTexts(),
      id === partly.id ? ["Brindle costs £12 a month."] : [],
    );
    await assertAccessible(page);
    await untilAcceptable(page);
    await pressOn(page, "Enter");
  }
  const [first, second] = observed(box).filter(({ subject }) => subject.id === "brindle");
  assert.deepEqual(
    first.factChecks.map((fact) => [fact.claim, fact.verdict, fact.evidenceRefs.length]),
    [["Brindle costs **£9** a month.", "incorrect", 2]],
  );
  assert.equal(second.factChecks, undefined, "an answer with an unchecked claim stays unmeasured");
  box.accepts(["verify", ...IN_RUN]);

  await planAction(box, page, claim);
});
