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
