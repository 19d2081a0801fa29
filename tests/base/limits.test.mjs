import assert from "node:assert/strict";
import { validate } from "../support/commands.mjs";
import { checked, march, observation } from "../support/fixtures.mjs";
import { findProblem, scenario, toLines } from "../support/sandbox.mjs";

const LINE_BYTES = 16 * 1024 * 1024;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const nested = (depth) => JSON.parse("[".repeat(depth) + "]".repeat(depth));

function ofSize(bytes) {
  const frame = Buffer.byteLength(JSON.stringify(observation(2, { rawResponse: "" })));
  return { rawResponse: "a".repeat(bytes - frame) };
}

const withEvidence = (count) => ({ evidenceRefs: times(count, (index) => `e${index}`) });
const withFacts = (count) => checked(...times(count, () => ({ claim: "Brindle" })));

/** Rows of [the change that reaches a size, the limit, how the message states it]. */
const LIMITS = {
  "bytes in a line": [ofSize, LINE_BYTES, "16"],
  "items in a list": [withEvidence, 100_000, "100,000"],
  "fact checks": [withFacts, 10_000, "10,000"],
};

for (const [name, [reach, limit, shows]] of Object.entries(LIMITS))
  scenario(`${limit} ${name} pass, and one more is refused`, (box) => {
    box.accepts(validate(box, march({}, reach(limit))));
    box.refuses(validate(box, march({}, reach(limit + 1))), { rule: "limit", line: 2, shows });
  });

scenario("nesting past 64 is a limit, and less is only the wrong type", (box) => {
  const answer = box.answers(1, validate(box, march({ model: nested(60) }, { model: nested(65) })));
  findProblem(answer, { rule: "schema", line: 1 });
  findProblem(answer, { rule: "limit", line: 2, shows: "64" });
});

scenario("a record of more than a million values is refused", (box) => {
  const records = march({}, { model: times(20, () => times(50_001, () => 0)) });
  box.refuses(validate(box, records), { rule: "limit", line: 2, shows: "1,000,000" });
});

scenario("lines after an oversized one are still checked and counted", (box) => {
  const records = march({}, ofSize(LINE_BYTES + 700_000), {}, { model: "" });
  const { problems } = box.answers(1, validate(box, records));
  assert.deepEqual(
    problems.map(({ rule, line }) => `${rule} ${line}`),
    ["limit 2", "schema 4"],
  );
});

scenario("a huge faulty value is shortened in its message", (box) => {
  const args = validate(box, march({ status: "é".repeat(100_000) }));
  const { message } = box.refuses(args, { rule: "schema", shows: "ééé" });
  assert.ok(message.length < 1000 && !message.includes("\ufffd"), message.slice(0, 1000));
});

for (const [faulty, truncated] of [
  [1000, false],
  [1001, true],
])
  scenario(`of ${faulty} faulty lines the first 1000 are reported`, (box) => {
    const text = toLines(times(faulty, (index) => observation(index, { model: "" })));
    const answer = box.answers(1, validate(box, text));
    assert.deepEqual(
      answer.problems.map(({ line }) => line),
      times(1000, (index) => index + 1),
    );
    assert.equal(Boolean(answer.truncated), truncated);
  });
