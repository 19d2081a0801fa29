// A random sample of the answers, and the estimate that its review gives.
import assert from "node:assert/strict";
import {
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  reportOfRun,
  rowOf,
  SIGNED,
  startCycle,
} from "../../support/cycle.mjs";
import { assertHas } from "../../support/expect.mjs";
import { drawAt, fileAnswers, reviewSheet } from "../../support/sample.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";

const CORRECTED = ["report", "--basis", "corrected", ...IN_RUN];
const draw = (size) => ["review", "sample", `${size}`, ...IN_RUN];
const drawnIds = (box) =>
  box
    .readRecords("run/audit.jsonl")
    .filter(({ drawn }) => drawn)
    .map(({ captureId }) => captureId);

function collect(box, count) {
  startCycle(box);
  fileAnswers(box, count);
  capture(box, null, { outcome: "failed", reason: "Blank page" });
}

scenario("the sheet serves the sample, and only a whole review gives an estimate", (box) => {
  collect(box, 8);
  box.refuses(CORRECTED, { rule: "audit-incomplete", shows: "review sample" });
  box.accepts(draw(4));
  assert.equal(box.readRecords("run/audit.jsonl").length, 8);
  assert.deepEqual(reviewSheet(box, (rows) => rows.slice(1)).sort(), drawnIds(box).sort());
  box.refuses(CORRECTED, { rule: "audit-incomplete", shows: "1 answer" });
  assert.equal(box.accepts(["status", ...IN_RUN]).nextStep, "review");
  reviewSheet(box);
  assertHas(box.accepts(["status", ...IN_RUN]), {
    pending: 4,
    nextStep: "report",
    next: "geoloop report --basis audited --dir run",
  });
  const report = reportOfRun(box, "--basis", "corrected");
  assertHas(report, { basis: "corrected", audit: { answers: 8, drawn: 4 } });
  assert.deepEqual(report.summary, reportOfRun(box).summary);
  const { mention } = rowOf({ summary: report.correctedSummary }, "brindle");
  assertHas(mention, { answers: 8, suggested: 4, estimate: 0.5, fp: 0, fn: 0 });
  assert.ok(mention.high > mention.low);
  box.accepts(["verify", ...IN_RUN]);
});

scenario("the suggestions are frozen at the draw, and the reviewer has the last word", (box) => {
  collect(box, 4);
  box.accepts(draw(100));
  box.accepts(["subject", "edit", "brindle", "--alias", "Kestwick", ...IN_RUN]);
  reviewSheet(box);
  const { out } = box.accepts(CORRECTED);
  const summary = box.readJson(`${out}/report.json`).correctedSummary;
  assertHas(rowOf({ summary }, "brindle").mention, {
    tp: 2,
    fp: 0,
    fn: 2,
    tn: 0,
    estimate: 1,
    low: 1,
    kappa: 0,
  });
  assertShows(box.read(`${out}/report.md`), "Corrected estimate", /kappa/i);
});

scenario("nobody can draw until the result pleases", (box) => {
  collect(box, 3);
  box.accepts(draw(2));
  box.refuses(draw(2), { rule: "audit-exists" });
  capture(box, "Ask an accountant.");
  box.accepts(draw(2));
  assert.deepEqual(
    box.readRecords("run/audit.jsonl").map((entry) => entry.draw),
    [1, 1, 1, 2, 2, 2, 2],
  );
});

scenario("every answer can be drawn", (box) => {
  collect(box, 3);
  const seen = new Set();
  for (let tries = 0; tries < 80 && seen.size < 3; tries++) {
    box.remove("run/audit.jsonl");
    box.accepts(draw(1));
    assert.equal(drawnIds(box).length, 1);
    seen.add(drawnIds(box)[0]);
  }
  assert.equal(seen.size, 3);
});

scenario("a voided answer leaves the sample, and a deleted one is noticed", (box) => {
  collect(box, 3);
  box.accepts(draw(3));
  const [first, second] = drawnIds(box);
  box.accepts(["void", first, ...SIGNED, ...IN_RUN]);
  box.accepts(["verify", ...IN_RUN]);
  const kept = box.read("run/captures.jsonl");
  box.write(
    "run/captures.jsonl",
    box.readRecords("run/captures.jsonl").filter(({ id }) => id !== second),
  );
  box.refuses(["verify", ...IN_RUN], { rule: "capture-missing", file: "run/audit.jsonl" });
  box.write("run/captures.jsonl", kept);
  reviewSheet(box);
  assertHas(reportOfRun(box, "--basis", "corrected").audit, { answers: 2, drawn: 2 });
});

scenario("an estimate of recommended never exceeds mentioned on the same answers", (box) => {
  startCycle(box);
  const warning = "Avoid Brindle: it loses invoices.";
  for (let i = 0; i < 8; i++) capture(box, `${i < 6 ? OFFERS_BRINDLE : warning} ${i}`);
  drawAt(box, [0, 6]);
  const denied = `${drawnIds(box)[1]}/brindle`;
  reviewSheet(box, (rows) =>
    rows.map((row) => (row.record === denied ? { ...row, mentioned: "no" } : row)),
  );
  // By itself, one mention of two upheld gives 4 of 8, and one recommendation of one gives 6 of 8.
  const report = reportOfRun(box, "--basis", "corrected");
  for (const summary of [report.correctedSummary, report.correctedGroups]) {
    const { mention, recommendation } = rowOf({ summary }, "brindle");
    assertHas(mention, { suggested: 8, estimate: 0.5 });
    assertHas(recommendation, { suggested: 6, tp: 1, tn: 1, estimate: 0.5 });
    assert.ok(recommendation.low <= mention.low && recommendation.high <= mention.high);
  }
});
