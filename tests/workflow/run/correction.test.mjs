import assert from "node:assert/strict";
import fs from "node:fs";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  OFFERS_KESTWICK,
  SIGNED,
  startCycle,
} from "../../support/cycle.mjs";
import { runWithFault, traceOperations } from "../../support/faults.mjs";
import { sha256 } from "../../support/full-run.mjs";
import { scenario } from "../../support/sandbox.mjs";

const journal = (box) => box.readRecords("run/observations.jsonl");
const amend = (id, ...labels) => ["amend", id, ...labels, ...SIGNED, ...IN_RUN];
const retract = (id) => ["void", id, ...SIGNED, ...IN_RUN];

function reviewedRun(box) {
  startCycle(box);
  const filed = [capture(box, OFFERS_BRINDLE), capture(box, OFFERS_KESTWICK)];
  acceptSuggestions(box);
  return filed;
}

scenario("amend changes one record in place, and keeps the old one", (box) => {
  const [{ id }] = reviewedRun(box);
  const before = journal(box);
  box.accepts(amend(id, "--recommended", "no"));
  const at = before.findIndex((o) => o.id === `${id}/brindle`);
  const after = journal(box);
  assert.deepEqual(
    after.filter((_, i) => i !== at),
    before.filter((_, i) => i !== at),
  );
  assert.deepEqual(after[at].classification, { ...before[at].classification, recommended: false });
  const [trace, ...more] = box.readRecords("run/amendments.jsonl");
  assert.deepEqual(
    [trace.old, trace.new, trace.amendedBy, trace.reason, more],
    [before[at], after[at], "Test Reviewer", "A slip", []],
  );
  assert.equal(box.accepts(amend(id, "--recommended", "no")).amended, false);
});

scenario("a correction passes the same rules, or changes nothing", (box) => {
  const [{ id }] = reviewedRun(box);
  const before = journal(box);
  box.refuses(amend(id, "--mentioned", "no"), { rule: "recommended-unmentioned" });
  box.refuses(amend(id, "--subject", "kestwick", "--cited", "yes"), { rule: "citation-unsourced" });
  box.refuses(amend(`${id}/brindle`, "--subject", "kestwick", "--recommended", "no"), {
    rule: "subject-mismatch",
    field: "subject",
  });
  box.refuses(amend("c-nothing", "--mentioned", "no"), { rule: "record-unknown" });
  box.refuses(["void", id, "--reviewer", " ", "--reason", "x", ...IN_RUN], { rule: "schema" });
  assert.deepEqual([journal(box), box.has("run/amendments.jsonl")], [before, false]);
});

scenario("a correction with a stamp is refused once the record has changed", (box) => {
  const [{ id }] = reviewedRun(box);
  const lines = () => box.read("run/observations.jsonl").split("\n");
  const stamp = () => ["--stamp", sha256(lines().find((line) => line.includes(`${id}/brindle`)))];
  const seen = stamp();
  box.accepts(amend(id, "--cited", "no", ...seen));
  const before = lines();
  box.refuses(amend(id, "--recommended", "no", ...seen), { rule: "review-conflict" });
  box.refuses([...retract(`${id}/brindle`), ...seen], { rule: "review-conflict" });
  assert.deepEqual(lines(), before);
  assert.equal(box.accepts([...retract(`${id}/brindle`), ...stamp()]).observations, 1);
});

scenario("void takes a capture and its observations out, and reopens its session", (box) => {
  const [first, second] = reviewedRun(box);
  const action = ["--prompt", "buy-1", "--url", "https://brindle.example/", "--change", "Say more"];
  box.accepts(["action", "add", ...action, ...IN_RUN]);
  box.accepts(retract(first.id));
  assert.deepEqual(box.readRecords("run/captures.jsonl"), [second]);
  assert.deepEqual(
    journal(box).map(({ sessionId }) => sessionId),
    [second.sessionId, second.sessionId],
  );
  assert.deepEqual(box.readRecords("run/amendments.jsonl").at(-1).old, first);
  assert.ok(box.has(`run/${first.evidenceRefs[0]}`));
  box.accepts(["validate-actions", ...IN_RUN]);
  assert.equal(capture(box, OFFERS_BRINDLE).sessionNumber, 1);
});

scenario("a void killed at any step is whole or absent after the next write", (box) => {
  const [first] = reviewedRun(box);
  fs.cpSync(box.path("run"), box.path("saved"), { recursive: true });
  const steps = traceOperations(box, retract(first.id)).length;
  const outcomes = new Set();
  for (let at = 1; at <= steps; at++) {
    box.remove("run");
    fs.cpSync(box.path("saved"), box.path("run"), { recursive: true });
    runWithFault(box, retract(first.id), "kill", at);
    box.accepts(["import", "--input", box.write("empty.jsonl", ""), ...IN_RUN]);
    const traces = box.has("run/amendments.jsonl") ? box.readRecords("run/amendments.jsonl") : [];
    outcomes.add(
      [box.readRecords("run/captures.jsonl").length, journal(box).length, traces.length].join(),
    );
  }
  assert.deepEqual([...outcomes], ["2,4,0", "1,2,3"]);
});
