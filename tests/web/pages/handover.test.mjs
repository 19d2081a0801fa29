import assert from "node:assert/strict";
import fs from "node:fs";
import { acceptSuggestions, capture, IN_RUN, startCycle } from "../../support/cycle.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import { drawAt, fileAnswers, reviewSheet } from "../../support/sample.mjs";
import { assertShows } from "../../support/sandbox.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

const filesIn = (box, dir) =>
  fs
    .readdirSync(box.path(dir), { recursive: true })
    .filter((name) => !/index\.sqlite|cache/.test(name))
    .sort();
const nameOf = ({ headers }) =>
  decodeURIComponent(headers["content-disposition"].split("UTF-8''")[1]);

workbenchScenario("each file downloads under its name, and none is kept", async (box, serve) => {
  startCycle(box);
  fileAnswers(box, 2);
  acceptSuggestions(box);
  box.accepts(["init", "--dir", "next", "--from", "run"]);
  fileAnswers(box, 2, { dir: "next", at: "2024-04-04T09:00:00Z" });
  fs.mkdirSync(box.path("tmp"));
  const bench = await serve(".", { TMPDIR: box.path("tmp") });
  const take = (path) => bench.request(`/run/next/download/${path}`);
  const before = filesIn(box, "next");
  for (const [path, name, content] of [
    ["brief?lang=fr", "brief-provisional-fr.html", /<html lang="fr">/],
    ["report?basis=reviewed&public=yes", "report-public.html", /Public edition/],
    ["comparison?lang=de", "comparison-provisional-de.html", /<html lang="de">/],
    ["trend?basis=corrected", "trend.html", /<!doctype html>/],
    ["memo?lang=es", "memo-provisional-es.md", /^# /],
    ["workbook?lang=fr&public=yes", "workbook-provisional.xlsx", /^PK[^]*xl\/workbook/],
    ["bundle?basis=suggested", "bundle.zip", /^PK[^]*bagit\.txt/],
  ]) {
    const response = await take(path);
    assert.equal(response.status, 200, path);
    assert.equal(nameOf(response), `Brindle-next-${name}`);
    assert.match(response.text, content, path);
    assert.doesNotMatch(response.text, /<script/, path);
  }
  const form = { format: "csv", download: "yes" };
  const tables = await bench.request("/run/next/do/export", { form });
  assert.equal(nameOf(tables), "Brindle-next-export.zip");
  assert.match(tables.text, /^PK[^]*rates\.csv/);
  assert.deepEqual(filesIn(box, "next"), before);
  assert.deepEqual(box.list("tmp"), []);

  const refused = await take("report?basis=audited");
  assert.equal(refused.status, 422);
  assert.match(refused.text, /needs a random sample[^]*Draw the sample/);
  for (const path of ["next/download/keys", "run/download/comparison", "next/print/bundle"])
    assert.equal((await bench.request(`/run/${path}`)).status, 404, path);

  box.accepts(["subject", "edit", "brindle", "--name", '../Zoë "Ltd"; 東京%0A', "--dir", "next"]);
  assert.equal(
    (await take("memo?basis=reviewed")).headers["content-disposition"],
    `attachment; filename="Zoe-Ltd-__-0A-next-memo.md"; ` +
      `filename*=UTF-8''${encodeURIComponent("Zoë-Ltd-東京-0A-next-memo.md")}`,
  );
});

workbenchScenario("a sample counts down, and the results are handed over", async (box, serve) => {
  startCycle(box);
  const bench = await serve();
  const page = await bench.open("/run/run/handover");
  await sees(page, "nothing to hand over");
  fileAnswers(box, 4);
  await page.reload();
  assert.equal(await page.getByLabel("Size of the sample").inputValue(), "4");
  await page.getByLabel("Size of the sample").fill("2");
  await click(page, "Draw the sample");
  await sees(page, "2 answers to go");
  await bench.request("/run/run/handover", { form: { size: 3, draw: 0 } });
  assert.equal(box.readRecords("run/audit.jsonl").length, 4);
  const drawn = box.readRecords("run/audit.jsonl").filter((line) => line.drawn);
  for (const [i, { captureId }] of drawn.entries()) {
    reviewSheet(box, (rows) => rows.filter(({ record }) => record.startsWith(captureId)));
    await page.reload();
    await sees(page, ["1 answer to go", "The sample is done"][i]);
  }

  const download = page.waitForEvent("download");
  await click(page, "Download the bundle");
  assert.equal((await download).suggestedFilename(), "Brindle-run-bundle-audited.zip");
  await (await download).saveAs(box.path("taken.zip"));
  box.accepts(["verify", "taken.zip", "--digest", await page.locator("#digest code").innerText()]);
  await assertAccessible(page);

  await page.context().addInitScript("window.print = () => (document.title = 'printed')");
  await page.getByLabel("Language of the files").selectOption("fr");
  const opened = page.context().waitForEvent("page");
  await page.getByRole("button", { name: "Print to PDF" }).first().click();
  const sheet = await opened;
  await sheet.locator("html[lang=fr] .brief").waitFor();
  await sheet.waitForLoadState();
  assert.equal(await sheet.title(), "printed");
  assert.equal(await sheet.evaluate("getComputedStyle(document.body).maxWidth"), "1056px");
});

workbenchScenario("every page agrees on a sample that was drawn too early", async (box, serve) => {
  startCycle(box);
  box.accepts(["plan", "--surface=perplexity", "--sessions=1", "--days=1", ...IN_RUN]);
  fileAnswers(box, 3);
  const bench = await serve();
  const shown = async (path) => (await bench.request(`/run/run/${path}`)).text;
  assertShows(await shown("handover"), "still to be collected. A sample that you draw now");
  drawAt(box, [0, 1]);
  reviewSheet(box);
  assertShows(await shown("review"), "The random sample is done", "still to be collected");
  for (const { id } of PANEL.prompts) capture(box, `About ${id}.`, { prompt: id });
  const later = `${PANEL.prompts.length} answers were not part of the draw`;
  assertShows(await shown("handover"), "The sample is out of date", later);
  assertShows(await shown("review"), later, "Draw a new sample");
  for (const path of ["", "review", "handover"])
    assert.doesNotMatch(await shown(path), /ready to hand over/i, path);
  assert.equal(box.accepts(["status", ...IN_RUN]).nextStep, "review");
  box.accepts(["review", "sample", "2", ...IN_RUN]);
  reviewSheet(box);
  for (const path of ["", "review"]) assert.match(await shown(path), /ready to hand over/i, path);
});
