// The report as a client gets it: dressed, translated, made public, and opened onto its answers.
import assert from "node:assert/strict";
import fs from "node:fs";
import { openPage } from "../../support/browser.mjs";
import { report } from "../../support/commands.mjs";
import { checked, FAILED, march, may, MENTIONED } from "../../support/fixtures.mjs";
import { generate } from "../../support/generated.mjs";
import { forBoth, pagesOf, runWith } from "../../support/runs.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";
import { assertAccessible } from "../../support/workbench.mjs";

const REPORT = ["report", "--dir", "run"];

scenario("a title, a logo and notes dress the page, and stay inert", async (box) => {
  runWith(box, "run", march(MENTIONED));
  const logo = box.write(
    "logo.svg",
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>alert(1)</script></svg>',
  );
  const notes = box.write(
    "notes.md",
    Buffer.from(
      "Un **r\xe9sum\xe9** <script>alert(2)</script> ![](https://a.example/b.png)",
      "latin1",
    ),
  );
  pagesOf(box, [...REPORT, "--title", "Q1 <review>", "--logo", logo, "--notes", notes]);
  const { page, incidents } = await openPage(box.path("out/report.html"));
  assert.equal(await page.innerText("h1"), "Q1 <review>");
  assert.equal(await page.locator("img").evaluate((image) => image.naturalWidth), 9);
  assert.equal(await page.getByText("Un résumé").count(), 1);
  assert.deepEqual(incidents, []);
});

scenario("a logo or notes that cannot be shown are refused before anything is written", (box) => {
  runWith(box, "run", march(MENTIONED));
  box.refuses([...REPORT, "--logo", box.write("logo.pdf", "%PDF-1.4")], {
    rule: "encoding",
    shows: "PNG",
  });
  box.refuses([...REPORT, "--logo", box.write("large.png", Buffer.alloc(500_001))], {
    rule: "limit",
    shows: "larger than 500 KB",
  });
  box.refuses([...REPORT, "--notes", box.write("long.md", "word ".repeat(4001))], {
    rule: "limit",
    shows: "larger than 20 KB",
  });
  box.refuses([...REPORT, "--notes", "ntoes.md"], { rule: "input-missing" });
  box.refuses([...REPORT, "--notes", box.write("notes.docx", "PK\x03\x04\0\0")], {
    rule: "encoding",
  });
  assert.ok(!box.has("run/reports"));
});

scenario("a public page has no answer, reviewer, evidence path or query string", (box) => {
  const sourceUrls = ["https://guide.example/best?account=secret"];
  const wrong = checked({
    verdict: "incorrect",
    referenceUrls: ["https://brindle.example/plans?key=secret"],
    checkedAt: "2024-05-06T10:00:00Z",
  });
  runWith(box, "before", march({}));
  runWith(box, "run", may(...forBoth(1, "", "named", { sourceUrls }), FAILED, wrong), "before");
  const PRIVATE = [/sends reminders/, /£9 a month/, /Test Reviewer/, /evidence\/answer/, /secret/];
  assertShows(pagesOf(box, REPORT).html, ...PRIVATE);
  for (const command of ["report", "compare", "trend"]) {
    const { html, md, json } = pagesOf(box, [command, "--dir", "run", "--public"]);
    for (const pattern of PRIVATE) assert.doesNotMatch(html + md + JSON.stringify(json), pattern);
  }
  assertShows(pagesOf(box, [...REPORT, "--public"]).md, "guide.example/best");
});

scenario("with no script, a figure opens its answers, and each of them its text", async (box) => {
  runWith(box, "run", march(MENTIONED, { promptId: "buy-2", rawResponse: "Ask an accountant." }));
  assert.doesNotMatch(pagesOf(box, REPORT).html, /<script/);
  const { page } = await openPage(box.path("out/report.html"));
  const drawer = page.locator(".drawer:visible");
  await page.locator(".tiles a").first().click();
  assertShows(await drawer.innerText(), /plumber.*\s+✓[^]*offline\?\s+✗/);
  await drawer.getByText("✗ 2024").click();
  assertShows(
    await drawer.innerText(),
    "Ask an accountant.",
    "Test Reviewer",
    "evidence/answer.html",
  );
  await drawer.getByText("Close").click();
  assert.equal(await drawer.count(), 0);
});

scenario("a page with charts has no serious axe finding", async (box) => {
  runWith(box, "before", march(...forBoth(1, "", "named")));
  runWith(box, "run", may(...forBoth(2, "named", "offered")), "before");
  for (const [command, stem] of [
    ["report", "report"],
    ["trend", "trend"],
  ]) {
    pagesOf(box, [command, "--dir", "run"]);
    const { page } = await openPage(box.path(`out/${stem}.html`));
    assert.ok(await page.locator(".chart svg").count());
    await assertAccessible(page);
  }
});

scenario("the page stays under 5 MB, however many groups and however long the answers", (box) => {
  const records = generate(box, { records: 2500, answerLength: 4000 }).map((record, i) => ({
    ...record,
    model: `model-${i % 400}`,
  }));
  box.accepts([...report(box, records), "--format", "html"]);
  assert.ok(fs.statSync(box.path("out/report.html")).size < 5e6);
  assertShows(box.read("out/report.html"), "5 MB");
});
