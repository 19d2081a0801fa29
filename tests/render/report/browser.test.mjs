import assert from "node:assert/strict";
import { openPage } from "../../support/browser.mjs";
import { compare, report, usePanel } from "../../support/commands.mjs";
import { BRINDLE, FAILED, march, may, PANEL } from "../../support/fixtures.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";

const PHONE_WIDTH = 360;
const MARKUP = `"'></title></td></script><img class=planted src=x onerror=alert(1)><script class=planted>alert(2)</script>`;

const sidewaysScroll = (page) =>
  page.locator("html").evaluate((html) => html.scrollWidth - html.clientWidth);
const unfold = (page) =>
  page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));

async function assertSoundOnPhone(file) {
  const { page, incidents } = await openPage(file, PHONE_WIDTH);
  await unfold(page);
  assert.equal(await sidewaysScroll(page), 0, file);
  assert.deepEqual(incidents, []);
  return page;
}

/** Writes both pages with `text` in every member that is free text, and gives their paths. */
function pagesHolding(box, text) {
  usePanel(box, {
    ...PANEL,
    version: text,
    prompts: [{ ...PANEL.prompts[0], text, cohort: text, market: text }],
  });
  const subject = { ...BRINDLE, id: text, name: text };
  const answer = {
    panelVersion: text,
    promptText: text,
    market: text,
    model: text,
    subject,
    reviewedBy: text,
  };
  const before = march({ ...answer, id: text }, { ...answer, ...FAILED, errorReason: text });
  box.accepts(report(box, before, "report"));
  box.accepts(compare(box, before, may(answer, { ...answer, surface: "gemini" }), "comparison"));
  return ["report/report.html", "comparison/comparison.html"].map((name) => box.path(name));
}

scenario("the demo's pages need no other file, and fit a phone", async (box) => {
  const { pages } = box.accepts(["demo"]);
  assert.ok(pages.length >= 2);
  for (const file of pages.filter((name) => name.endsWith(".html"))) {
    const page = await assertSoundOnPhone(box.path(file));
    assert.equal(await page.locator("h1").count(), 1);
    assert.ok(await page.locator("table").first().isVisible());
    assertShows(await page.innerText("body"), /sample data|données fictives/i);
  }
});

scenario("markup in outside text is shown, and neither runs nor loads", async (box) => {
  for (const file of pagesHolding(box, MARKUP)) {
    const page = await assertSoundOnPhone(file);
    assert.equal(await page.locator(".planted, [onerror]").count(), 0);
    assertShows(await page.innerText("body"), MARKUP);
  }
});

scenario("a very long word does not widen the page", async (box) => {
  for (const file of pagesHolding(box, "W".repeat(200))) await assertSoundOnPhone(file);
});
