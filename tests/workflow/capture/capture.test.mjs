import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import {
  capture,
  capturing,
  IN_RUN,
  MARCH,
  OFFERS_BRINDLE,
  PNG,
  startCycle,
} from "../../support/cycle.mjs";
import { findProblem, GEOLOOP, scenario } from "../../support/sandbox.mjs";

const digest = (bytes) => createHash("sha256").update(bytes).digest("hex");
const FAILED = { outcome: "failed", reason: "Timed out" };

scenario("a capture keeps its evidence under its digest, and invents nothing", (box) => {
  startCycle(box);
  const filed = capture(box, OFFERS_BRINDLE, { screenshot: box.write("shot.dat", PNG) });
  assert.deepEqual(filed.evidenceRefs, [
    `evidence/${digest(OFFERS_BRINDLE)}.md`,
    `evidence/${digest(PNG)}.png`,
  ]);
  assert.equal(box.read(`run/${filed.evidenceRefs[0]}`), OFFERS_BRINDLE);
  const { model, sessionContext, locationMethod, observedAt, context } = filed;
  assert.deepEqual(
    [model, sessionContext, locationMethod, observedAt, context.confirmed.country],
    ["not_disclosed", "unknown", "unavailable", MARCH, null],
  );
  assert.equal(box.read("run/observations.jsonl"), "");
});

scenario("what the person recorded is kept", (box) => {
  startCycle(box);
  const seen = {
    model: "Sonar 2",
    context: "fresh_logged_in",
    country: "uk",
    "location-method": "explicit_ui",
  };
  const { model, sessionContext, context, locationMethod } = capture(box, OFFERS_BRINDLE, seen);
  assert.deepEqual(
    [model, sessionContext, context.confirmed.country, locationMethod],
    ["Sonar 2", "fresh_logged_in", "GB", "explicit_ui"],
  );
});

for (const [name, text, options, rule] of [
  ["no time", "Words.", { at: null }, "capture-incomplete"],
  ["no surface", "Words.", { surface: null }, "capture-incomplete"],
  ["no file", null, {}, "capture-incomplete"],
  [
    "no proof of a missing Overview",
    null,
    { outcome: "no-overview", surface: null },
    "capture-incomplete",
  ],
  [
    "mere words for a missing Overview",
    "None.",
    { outcome: "no-overview", surface: null },
    "capture-incomplete",
  ],
  ["a missing Overview elsewhere", "<html>", { outcome: "no-overview" }, "overview-shape"],
  ["a screenshot that is no picture", "Words.", { screenshot: "answer.md" }, "capture-unreadable"],
  ["an unknown question", "Words.", { prompt: "buy-9" }, "panel-mismatch"],
  ["an API context on a page", "Words.", { context: "api_stateless" }, "context-mismatch"],
])
  scenario(`${name} files nothing, not even evidence`, (box) => {
    startCycle(box);
    box.refuses(capturing(box, text, options), { rule });
    assert.deepEqual([box.read("run/captures.jsonl"), box.has("run/evidence")], ["", false]);
  });

scenario("a retry keeps its sample and session, and a repeat has its own", (box) => {
  startCycle(box);
  const failure = capture(box, null, FAILED);
  const retry = capture(box, OFFERS_BRINDLE);
  const repeat = capture(box, "Another answer.");
  assert.deepEqual(
    [failure, retry, repeat].map(({ sessionNumber }) => sessionNumber),
    [1, 1, 2],
  );
  assert.equal(retry.sessionId, failure.sessionId);
  assert.notEqual(repeat.sessionId, retry.sessionId);
  box.refuses(capturing(box, "A third.", { session: "2" }), {
    rule: "sample-repeated",
    shows: repeat.id,
  });
});

scenario("a failure reaches the journal at once, with a log and no reviewer", (box) => {
  startCycle(box);
  const { evidenceRefs } = capture(box, null, {
    outcome: "unavailable",
    reason: "Not in this region",
  });
  assert.equal(box.readJson(`run/${evidenceRefs[0]}`).reason, "Not in this region");
  capture(box, null, { ...FAILED, prompt: "who-1" });
  assert.deepEqual(
    box
      .readRecords("run/observations.jsonl")
      .map((o) => [o.subject.id, o.status, o.reviewedBy, o.classification]),
    [
      ["brindle", "unavailable", null, null],
      ["kestwick", "unavailable", null, null],
      ["brindle", "error", null, null],
    ],
  );
});

scenario("the same command twice is refused, and the same paste later is warned of", (box) => {
  startCycle(box);
  const { id } = capture(box, OFFERS_BRINDLE);
  box.refuses(capturing(box, OFFERS_BRINDLE), { rule: "capture-duplicate", shows: id });
  const later = box.accepts(capturing(box, OFFERS_BRINDLE, { prompt: "buy-2", at: "now" }));
  findProblem(later, { rule: "capture-repeated", severity: "warning", shows: id });
});

scenario("captures filed at once each get a session of their own", async (box) => {
  startCycle(box);
  const filing = [1, 2, 3, 4, 5, 6].map((n) => [
    ...capturing(box, null),
    box.write(`${n}.md`, `Answer ${n}.`),
  ]);
  await Promise.all(filing.map((args) => box.start(GEOLOOP, args)));
  const numbers = box.readRecords("run/captures.jsonl").map(({ sessionNumber }) => sessionNumber);
  assert.deepEqual(numbers, [1, 2, 3, 4, 5, 6]);
  assert.equal(box.accepts(["status", ...IN_RUN]).pending, 6);
});

scenario("a page proves a missing Overview in each form that browsers save", (box) => {
  startCycle(box);
  const wide = Buffer.from("\uFEFF<div>Results</div>", "utf16le");
  for (const page of [PNG, wide, "<!DOCTYPE html>", "From: <Saved by Blink>", "bplist00"]) {
    const filed = capture(box, page, { outcome: "no-overview", surface: null });
    assert.equal(filed.outcome, "no_overview");
  }
});

scenario("--since is no time for one answer", (box) => {
  startCycle(box);
  const answer = box.answers(2, capturing(box, "Words.", { since: "2024-03-01" }));
  findProblem(answer, { rule: "usage", shows: "--at" });
});
