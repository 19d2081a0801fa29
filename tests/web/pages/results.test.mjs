import assert from "node:assert/strict";
import {
  acceptSuggestions,
  capture,
  OFFERS_BRINDLE,
  OFFERS_KESTWICK,
  startCycle,
} from "../../support/cycle.mjs";
import { drawAt, fileAnswers, reviewSheet } from "../../support/sample.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

workbenchScenario(
  "the report and the comparison show counts, and save as files",
  async (box, serve) => {
    startCycle(box);
    capture(box, OFFERS_KESTWICK);
    acceptSuggestions(box);
    box.accepts(["init", "--dir", "next", "--from", "run"]);
    capture(box, OFFERS_BRINDLE, { dir: "next", at: "2024-04-04T09:00:00Z" });
    const bench = await serve(".");
    const page = await bench.open("/run/next/report");
    const counts = (run) =>
      page.locator(
        `main a[href^="/run/${run}/answers?"][href*="subjectId=brindle"][href*="metric=mention"]`,
      );
    assert.ok(await counts("next").count());
    await page.getByRole("link", { name: "Reviewed answers only" }).click();
    await sees(page, "no sample of the rest");
    assert.equal(await counts("next").count(), 0);
    await page.getByRole("link", { name: "Provisional" }).click();
    await sees(page.locator(".notice"), /provisional/i);
    assert.equal(box.read("next/observations.jsonl"), "");

    acceptSuggestions(box, "next");
    await page.getByRole("link", { name: "Reviewed answers only" }).click();
    await assertAccessible(page);
    await page.getByRole("link", { name: "Compare with the cycle before" }).click();
    for (const run of ["run", "next"])
      assert.ok(await page.locator(`main a[href^="/run/${run}/answers?"]`).count(), run);
    await assertAccessible(page);
    for (const path of ["report", "comparison"]) {
      const { headers } = await bench.request(`/run/next/${path}`, { form: { basis: "reviewed" } });
      assert.doesNotMatch(`${headers["set-cookie"]}`, /%2F/);
    }
    assert.ok(box.has(`next/reports/${box.list("next/reports")}/report.html`));
    assert.ok(box.has(`next/comparisons/${box.list("next/comparisons")}/comparison.html`));
  },
);

/** Opens the later of two cycles that nobody has reviewed. */
async function openUnreviewed(box, serve) {
  startCycle(box);
  fileAnswers(box, 4);
  box.accepts(["init", "--dir", "next", "--from", "run"]);
  fileAnswers(box, 6, { dir: "next", at: "2024-04-04T09:00:00Z" });
  const page = await (await serve(".")).open("/run/next/");
  const visit = (address) => page.goto(new URL(address, page.url()).href);
  const follow = (name) => page.getByRole("link", { name, exact: true }).click();
  const opensAnswers = async (run, basis, count) => {
    const figure = `main a[href^="/run/${run}/answers?subjectId=brindle"][href*="metric=mention&part=count"]`;
    await visit(await page.locator(figure).first().getAttribute("href"));
    assert.equal(new URL(page.url()).searchParams.get("basis"), basis);
    assert.equal(await page.locator(".tag", { hasText: /Brindle Mentioned/i }).count(), count);
  };
  return { page, visit, follow, opensAnswers };
}

workbenchScenario("an unreviewed run is provisional from page to page", async (box, serve) => {
  const { page, visit, follow, opensAnswers } = await openUnreviewed(box, serve);
  await sees(page.locator("#rates"), "Provisional");
  await opensAnswers("next", "suggested", 3);
  await visit("report");
  await follow("Compare with the cycle before");
  await sees(page, "Provisional: based on suggested labels");
  assert.equal(await page.locator(".problems").count(), 0);
});

workbenchScenario("an audited run is audited from page to page", async (box, serve) => {
  const { page, visit, follow, opensAnswers } = await openUnreviewed(box, serve);
  drawAt(box, [0, 1], "next");
  await visit("./");
  await sees(page.locator("#rates"), "review the random sample");
  await sees(page, "2 answers of the random sample await review");
  reviewSheet(box, undefined, "next");
  await visit("./");
  await sees(page.locator("#rates"), "a person checked a random sample");
  await sees(page.locator(".card.next"), "further review is optional");
  await visit("report");
  await sees(page, "A program labelled 6 answers, and a random sample of 2 was checked by Test");
  await assertAccessible(page);
  await opensAnswers("next", "audited", 3);
  await follow("Count only reviewed ones");
  assert.equal(await page.locator(".tag", { hasText: /Brindle Mentioned/i }).count(), 1);
  await visit("report");
  await follow("Trend");
  await opensAnswers("run", "audited", 2);
  await visit("../next/report");
  await follow("Reviewed answers only");
  await opensAnswers("next", null, 1);
  await follow("Count suggested ones too");
  assert.equal(new URL(page.url()).searchParams.get("basis"), "audited");
  await visit("answers");
  await page.locator("select[name=label]").selectOption("mentioned");
  await click(page, "Search");
  await sees(page, "of which a random sample was checked");
});

workbenchScenario("a reviewed run is compared with an unreviewed one", async (box, serve) => {
  startCycle(box);
  fileAnswers(box, 2);
  box.accepts(["init", "--dir", "next", "--from", "run"]);
  fileAnswers(box, 2, { dir: "next", at: "2024-04-04T09:00:00Z" });
  acceptSuggestions(box, "next");
  const page = await (await serve(".")).open("/run/next/report");
  await sees(page, "In the cycle before, 2 answers await review");
  await page.getByRole("link", { name: "Compare with the cycle before" }).click();
  await sees(page, "Download or print");
  assert.equal(await page.locator(".problems").count(), 0);
});
