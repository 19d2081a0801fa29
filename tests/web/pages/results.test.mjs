import assert from "node:assert/strict";
import {
  acceptSuggestions,
  capture,
  OFFERS_BRINDLE,
  OFFERS_KESTWICK,
  startCycle,
} from "../../support/cycle.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

workbenchScenario(
  "the report and the comparison show counts, and save as files",
  async (box, serve) => {
    startCycle(box);
    capture(box, OFFERS_KESTWICK);
    acceptSuggestions(box);
    box.accepts(["init", "--dir", "next", "--from", "run"]);
    capture(box, OFFERS_BRINDLE, { dir: "next", at: "2024-04-04T09:00:00Z" });
    const page = await (await serve(".")).open("/run/next/report");
    const counts = (run) =>
      page.locator(
        `main a[href^="/run/${run}/answers?"][href*="subjectId=brindle"][href*="metric=mention"]`,
      );
    assert.equal(await counts("next").count(), 0);
    await page.getByRole("link", { name: "Provisional" }).click();
    await sees(page.locator(".notice"), /provisional/i);
    assert.equal(box.read("next/observations.jsonl"), "");

    acceptSuggestions(box, "next");
    await page.getByRole("link", { name: "Reviewed answers only" }).click();
    await click(page, "Save as files");
    await sees(page, "Saved in");
    await assertAccessible(page);
    await page.getByRole("link", { name: "Compare with the run before" }).click();
    await click(page, "Save as files");
    await sees(page, "Saved in");
    for (const run of ["run", "next"])
      assert.ok(await page.locator(`.drawer a[href^="/run/${run}/answer/"]`).count(), run);
    await assertAccessible(page);
    assert.ok(box.has(`next/reports/${box.list("next/reports")}/report.html`));
    assert.ok(box.has(`next/comparisons/${box.list("next/comparisons")}/comparison.html`));
  },
);

workbenchScenario("an action goes from a weak question to a decision", async (box, serve) => {
  startCycle(box);
  const page = await (await serve()).open("/run/run/actions");
  await sees(page, "An action needs a baseline");
  capture(box, OFFERS_BRINDLE);
  capture(box, OFFERS_KESTWICK, { prompt: "buy-2" });
  acceptSuggestions(box);
  await page.reload();
  assert.match(
    await page.locator(".question").first().innerText(),
    /offline\?\s+mentioned in 0 of 1/,
  );
  await page.getByLabel("The page to change").fill("https://brindle.example/offline");
  await page.getByLabel("The change, in a sentence").fill("Say that it <works> offline");
  await click(page, "Add the action");
  await sees(page, "No question is chosen");
  await page.getByLabel("Which billing app works offline?").check();
  await click(page, "Add the action");
  await sees(page, "The action a1 is planned.");
  await assertAccessible(page);

  await page.getByLabel("What shows the change").fill("commit 4f2a");
  await click(page, "It is live");
  await sees(page, "The action a1 is implemented.");
  await click(page, "Retest");
  await sees(page, "That was not saved");
  capture(box, `${OFFERS_BRINDLE} It works offline.`, { prompt: "buy-2", at: "now" });
  acceptSuggestions(box);
  await click(page, "Retest");
  await sees(page, "The action a1 is retested.");
  await page.getByLabel("Why").fill("It is named now");
  await click(page, "Close");
  await sees(page, "The action a1 is closed.");
  const actions = box.readRecords("run/actions.jsonl");
  assert.deepEqual(
    actions.map(({ status }) => status),
    ["planned", "implemented", "retested", "closed"],
  );
  assert.equal(actions[3].proposedChange, "Say that it <works> offline");
});
