// The audited basis: every answer counts, once a random sample of them is reviewed.
import assert from "node:assert/strict";
import { addCycle } from "../../support/channels.mjs";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  reportOfRun,
  rowOf,
  startCycle,
} from "../../support/cycle.mjs";
import { assertHas, rate } from "../../support/expect.mjs";
import { drawAt, fileAnswers, reviewSheet } from "../../support/sample.mjs";
import { assertShows, findProblem, scenario } from "../../support/sandbox.mjs";

const AUDITED = ["--basis", "audited"];
const IN_NEXT = ["--dir", "next"];
const APRIL = { dir: "next", at: "2024-04-04T09:00:00Z" };
const ALIAS = ["subject", "edit", "brindle", "--alias", "Kestwick", ...IN_RUN];
const INCOMPLETE = { rule: "audit-incomplete" };

/** Makes the reviewer find Brindle in every drawn answer. */
const findsBrindle = (rows) =>
  rows.map((row) => (row.record.endsWith("/brindle") ? { ...row, mentioned: "yes" } : row));

/** Eight answers, of which the odd ones offer Brindle. */
function auditedRun(box, positions = [0, 1, 3], change = undefined) {
  startCycle(box);
  fileAnswers(box, 8);
  drawAt(box, positions);
  reviewSheet(box, change);
}

function addAuditedCycle(box) {
  box.accepts(["init", ...IN_NEXT, "--from", "run"]);
  fileAnswers(box, 6, APRIL);
  drawAt(box, [0, 1], "next");
  reviewSheet(box, undefined, "next");
}

/** The command's answer, with the JSON and the Markdown that it saved. */
function results(box, stem, args) {
  const answer = box.accepts([...args, ...AUDITED]);
  const file = `${answer.out}/${stem}`;
  return { ...answer, json: box.readJson(`${file}.json`), page: box.read(`${file}.md`) };
}

const report = (box, ...flags) => results(box, "report", ["report", ...IN_RUN, ...flags]);

scenario("every command but a trend needs the latest run's sample, fully reviewed", (box) => {
  auditedRun(box);
  box.accepts(["init", ...IN_NEXT, "--from", "run"]);
  fileAnswers(box, 3, APRIL);
  const commands = [
    ["report"],
    ["compare"],
    ["memo"],
    ["bundle"],
    ["export", "--format", "csv"],
    ["export", "--format", "csv", "run"],
  ];
  const each = (expect) =>
    commands.forEach((command) => expect([...command, ...IN_NEXT, ...AUDITED]));
  each((args) => box.refuses(args, { ...INCOMPLETE, shows: "none was drawn" }));
  drawAt(box, [0, 1], "next");
  reviewSheet(box, (rows) => rows.slice(1), "next");
  each((args) => box.refuses(args, { ...INCOMPLETE, shows: "1 answer of the random sample" }));
  reviewSheet(box, undefined, "next");
  each((args) => box.accepts(args));
});

scenario("an answer counts by its review, and else by the frozen suggestion", (box) => {
  auditedRun(box, [0, 1, 3], findsBrindle);
  const { json, page, problems } = report(box);
  assertHas(json, { basis: "audited", totals: { valid: 16, pending: 5 }, audit: { drawn: 3 } });
  assertHas(json.checked, { answers: 8, drawn: 3, reviewed: 3, labels: 18, agreed: 17 });
  assertHas(rowOf(json, "brindle"), {
    mention: rate(5, 8),
    recommendation: rate(4, 8),
    citation: rate(4, 8),
  });
  assertShows(
    page,
    "A program labelled 8 answers, and a random sample of 3 was checked by Test Reviewer.",
    "They agreed on 94% of the labels (17 of 18). That is a small sample",
    /Limits of the method[^]*Corrected estimate, from a random sample/,
  );
  assert.doesNotMatch(page, /provisional|less reliable/i);
  assert.deepEqual(problems, []);
  assert.doesNotMatch(report(box, "--public").page, /Test Reviewer/);
  assertShows(report(box, "--lang", "fr").page, /Un programme a étiqueté 8.réponses/);

  box.accepts(ALIAS);
  assert.deepEqual(report(box).json.summary, json.summary);
  assertHas(rowOf(reportOfRun(box, "--basis", "suggested"), "brindle").mention, rate(8, 8));

  acceptSuggestions(box);
  const whole = report(box);
  assert.deepEqual(whole.json.summary, reportOfRun(box).summary);
  assertHas(whole.json.checked, { drawn: 3, reviewed: 8, labels: 18, agreed: 17 });
  assertShows(whole.page, "5 more answers were reviewed outside the sample.");
});

scenario("further domains and unknown sources count as they do once reviewed", (box) => {
  startCycle(box);
  box.accepts(["subject", "edit", "brindle", "--other-domain", "brindle-docs.example", ...IN_RUN]);
  fileAnswers(box, 3);
  capture(box, "I recommend Brindle [1].", { sourcesLost: true });
  drawAt(box, [1]);
  reviewSheet(box);
  const { citation, ownSiteCitation } = rowOf(report(box).json, "brindle");
  assertHas({ citation, ownSiteCitation }, { citation: rate(1, 3), ownSiteCitation: rate(3, 3) });
});

scenario("poor agreement is told for the brand that has it", (box) => {
  auditedRun(box, [0, 1, 2, 3], findsBrindle);
  const answer = report(box);
  findProblem(answer, {
    rule: "agreement-poor",
    severity: "warning",
    shows: ["Brindle", "2 of 4"],
  });
  assertShows(answer.page, "less reliable for Brindle.", "“Mentioned” in 2 of 4 answers");
  assertHas(answer.json.checked.subjects, [
    { subjectId: "brindle", mention: { fn: 2, poor: true }, recommendation: { poor: false } },
    { subjectId: "kestwick", mention: { poor: false } },
  ]);
});

scenario("what is added after the draw is provisional", (box) => {
  auditedRun(box);
  capture(box, `${OFFERS_BRINDLE} So is Fernhollow.`);
  const later = report(box);
  assertHas(later.json, { totals: { provisional: 1 }, audit: { filedLater: 1 } });
  assertHas(rowOf(later.json, "brindle").mention, rate(5, 9));
  assertShows(later.page, "(provisional)", "1 answer is provisional.");
  findProblem(box.accepts(["bundle", ...IN_RUN, ...AUDITED]), { rule: "audit-outdated" });

  box.accepts(["subject", "add", "Fernhollow", "--domain", "fernhollow.example", ...IN_RUN]);
  const { json } = report(box);
  assert.equal(json.totals.provisional, 9);
  assertHas(rowOf(json, "fernhollow").mention, rate(1, 9));
  assert.deepEqual(rowOf(json, "brindle"), rowOf(later.json, "brindle"));
});

scenario("an earlier cycle is provisional until its own sample is reviewed", (box) => {
  startCycle(box);
  fileAnswers(box, 4);
  addAuditedCycle(box);
  const trend = () => results(box, "trend", ["trend", ...IN_NEXT, "--title", "Trend"]);
  const cached = () =>
    box.readJson(
      `${box.accepts(["trend", ...IN_NEXT, ...AUDITED, "--format", "json"]).out}/trend.json`,
    );
  const compared = results(box, "comparison", ["compare", ...IN_NEXT]);
  assertHas(compared.json, { basis: "audited", totals: { before: { provisional: 4 } } });
  assertHas(rowOf(compared.json, "brindle").mention, { before: 0.5, after: 0.5 });
  assertShows(compared.page, "(provisional)", "Latest cycle: A program labelled 6 answers");
  assertShows(
    results(box, "report", ["report", ...IN_NEXT]).page.split("\n### ")[0],
    "Provisional: in the cycle before, 4 answers",
  );
  assertShows(trend().page, "Provisional, with labels that no sample has checked: run.");
  assert.equal(cached().cycles[0].provisional, 4);
  const { out } = box.accepts(["export", "--format", "csv", "next", "run", ...AUDITED]);
  const bases = box
    .read(`${out}/observations.csv`)
    .match(/(?<=,"[01]",")(audited|suggested)(?=",)/g);
  assert.deepEqual(bases, [...Array(12).fill("audited"), ...Array(8).fill("suggested")]);

  drawAt(box, [0]);
  reviewSheet(box);
  box.accepts(ALIAS);
  assert.doesNotMatch(trend().page, /provisional/i);
  assert.deepEqual(cached(), trend().json);
  assertHas(rowOf({ summary: cached().points }, "brindle"), { cycle: 0, mention: rate(2, 4) });
});

scenario("an action is followed over all the answers of both cycles", (box) => {
  auditedRun(box);
  box.accepts([
    "action",
    "add",
    "--prompt",
    "buy-1",
    "--url",
    "https://brindle.example/plans",
    "--change",
    "Add prices",
    "--at",
    "2024-03-10T09:00:00Z",
    ...IN_RUN,
  ]);
  box.accepts([
    "action",
    "implement",
    "a1",
    "--patch",
    "commit 1",
    "--at",
    "2024-03-12T09:00:00Z",
    ...IN_RUN,
  ]);
  addAuditedCycle(box);
  const { json } = results(box, "comparison", ["compare", ...IN_NEXT]);
  assertHas(json.actions[0].action.mention, { before: 0.5, after: 0.5 });
  assertShows(results(box, "report", ["report", ...IN_NEXT]).page, "Add prices");
});

scenario("a client recomputes an audited bundle", (box) => {
  auditedRun(box);
  box.accepts(ALIAS);
  box.accepts(["bundle", ...IN_RUN, ...AUDITED, "--out", "bag.zip"]);
  assertHas(box.accepts(["verify", "bag.zip"]), { recomputed: true, unchecked: [] });
  const packed = JSON.parse(box.spawn("unzip", ["-p", "bag.zip", "*/report.json"]).stdout);
  assert.deepEqual(packed, report(box).json);
  assertHas(rowOf(packed, "brindle").mention, rate(4, 8));
});

scenario("the reviewed part of a run says whether it is a sample", (box) => {
  auditedRun(box);
  const page = (stem, dir = IN_RUN) => box.read(`${box.accepts([stem, ...dir]).out}/${stem}.md`);
  assertShows(page("report"), "5 answers await review.", "They are a random sample of all");
  addAuditedCycle(box);
  assertShows(page("report", IN_NEXT), "Its reviewed answers are a random sample");
  const trend = page("trend", IN_NEXT);
  assertShows(trend, "is counted in: run, next.");
  assert.doesNotMatch(trend, /no sample/);

  capture(box, OFFERS_BRINDLE);
  assertShows(page("report"), "6 answers await review.", "no sample of the rest");
  assertShows(page("trend", IN_NEXT), "In some cycles", "no sample of their answers: run.");
  acceptSuggestions(box);
  assert.doesNotMatch(page("report"), /no sample/);
});

scenario("a sample is enlarged, and keeps its answers and its frozen labels", (box) => {
  auditedRun(box);
  box.accepts(ALIAS);
  const draw = (size) => ["review", "sample", `${size}`, ...IN_RUN];
  box.refuses(draw(3), { rule: "audit-exists", shows: "larger number" });
  assertHas(box.accepts(draw(5)), { draw: 2, answers: 8, drawn: 5, pending: 2 });
  const lines = box.readRecords("run/audit.jsonl");
  const frozen = (line) => ({ ...line, draw: 0, drawn: false, drawnAt: "" });
  assert.deepEqual(lines.slice(8).map(frozen), lines.slice(0, 8).map(frozen));
  assert.ok([0, 1, 3].every((i) => lines[8 + i].drawn));
  assertHas(box.accepts(draw(50)), { drawn: 8, pending: 5 });
  box.refuses(draw(60), { rule: "audit-exists", shows: "every answer" });
  reviewSheet(box);
  assert.doesNotMatch(report(box).page, /small sample/);
});

scenario("a trend needs one audited cycle, and an empty cycle names the one before", (box) => {
  startCycle(box);
  fileAnswers(box, 8);
  box.refuses(["trend", ...IN_RUN, ...AUDITED], INCOMPLETE);
  drawAt(box, [0, 1]);
  reviewSheet(box);
  box.accepts(["init", ...IN_NEXT, "--from", "run"]);
  box.refuses(["report", ...IN_NEXT, ...AUDITED], {
    ...INCOMPLETE,
    shows: ["no captured answer", /--dir \S*run/],
  });
  const trend = () => results(box, "trend", ["trend", ...IN_NEXT]);
  const { json, page } = trend();
  assert.equal(json.basis, "audited");
  assertHas(rowOf({ summary: json.points }, "brindle").mention, rate(4, 8));
  assertShows(page, "program's labels in: run.");
  assert.doesNotMatch(page, /provisional|Only reviewed/i);
  fileAnswers(box, 2, APRIL);
  assertShows(trend().page, "2 answers are provisional.", "no sample has checked: next.");
});

scenario("a page says once why the overall figure is not the engine's", (box) => {
  addCycle(box, "brindle", "03");
  const dir = addCycle(box, "brindle", "04");
  for (const stem of ["report", "trend"]) {
    const page = box.read(`${box.accepts([stem, "--dir", dir]).out}/${stem}.md`);
    assert.equal(page.match(/can differ even with one engine/g)?.length, 1, stem);
  }
});
