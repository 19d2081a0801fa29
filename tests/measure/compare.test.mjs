import assert from "node:assert/strict";
import { compare, comparisonOf } from "../support/commands.mjs";
import { assertHas, assertHasRows } from "../support/expect.mjs";
import { checked, FAILED, march, may, MENTIONED, observation } from "../support/fixtures.mjs";
import { generate } from "../support/generated.mjs";
import { expectedComparisonRows, expectedUnmatched } from "../support/oracle.mjs";
import { assertShows, scenario } from "../support/sandbox.mjs";

const SECOND = { promptId: "buy-2" };

scenario("a question asked often weighs no more than one asked once", (box) => {
  const before = march(MENTIONED, {}, {}, { ...SECOND, ...MENTIONED });
  const after = may(MENTIONED, {}, SECOND, FAILED);
  assertHas(comparisonOf(box, before, after), {
    format: "geoloop-comparison/1",
    summary: [
      {
        pairedQuestions: 2,
        mention: { questions: 2, before: 2 / 3, after: 1 / 4, change: -5 / 12 },
      },
    ],
    unmatched: [],
  });
});

scenario("a question that failed in one period is unmatched, not zero", (box) => {
  const before = march({}, { ...SECOND, ...MENTIONED });
  assertHas(comparisonOf(box, before, may({}, { ...SECOND, ...FAILED })), {
    groups: [{ pairedQuestions: 1, mention: { change: 0 } }],
    unmatched: [{ period: "before", promptId: "buy-2" }],
  });
});

scenario("facts are not compared", (box) => {
  const [row] = comparisonOf(box, march(checked({})), may(checked({}))).groups;
  assert.deepEqual(
    Object.keys(row).filter((name) => name.startsWith("fact")),
    [],
  );
});

scenario("unknown settings are named among the limitations", (box) => {
  const unknown = {
    model: "not_disclosed",
    sessionContext: "unknown",
    observedCountry: null,
    locationMethod: "unavailable",
  };
  const usual = comparisonOf(box, march({}), may({})).limitations;
  box.remove("out");
  const added = comparisonOf(box, march(unknown), may(unknown)).limitations.filter(
    (text) => !usual.includes(text),
  );
  assertShows(added.join("\n"), /model/i, /context/i, /location/i);
});

scenario("every figure of two generated cycles agrees with the definitions", (box) => {
  const [before, after] = [0, 1].map((cycle) => generate(box, { records: 1800, cycle }));
  const comparison = comparisonOf(box, before, after);
  for (const level of ["summary", "groups"])
    assertHasRows(comparison[level], expectedComparisonRows(before, after, level));
  assertHasRows(comparison.unmatched, expectedUnmatched(before, after));
});

const REFUSED = {
  "nothing valid before": [[], may({}), { rule: "period-empty", file: "before.jsonl" }],
  "nothing valid after": [march({}), may(FAILED), { rule: "period-empty", file: "after.jsonl" }],
  "periods that interleave": [
    [observation(1), ...may({})],
    [observation(2)],
    { rule: "period-overlap", shows: ["2024-05-06", "2024-03-04"] },
  ],
  "a session in both periods": [
    march({}),
    may({}, { ...SECOND, sessionId: "session-1" }),
    { rule: "session-reused", file: "after.jsonl", line: 2, shows: ["session-1", "before.jsonl"] },
  ],
  "a sample in both periods": [
    march({}),
    may({}, { ...SECOND, sampleId: "sample-1" }),
    { rule: "session-reused", file: "after.jsonl", line: 2, shows: ["sample-1", "before.jsonl"] },
  ],
  "an id in both periods": [
    march({}),
    may({ id: "obs-1" }),
    { rule: "duplicate-id", file: "after.jsonl", line: 1, shows: ["obs-1", "before.jsonl"] },
  ],
  "a faulty record": [march({}), may({ model: "" }), { rule: "schema", file: "after.jsonl" }],
};

for (const [name, [before, after, expected]] of Object.entries(REFUSED))
  scenario(`compare refuses ${name}`, (box) => {
    box.refuses(compare(box, before, after), expected);
    assert.equal(box.has("out"), false);
  });

// Two ids with one hash, as tests/base/interner_test.c checks.
const ALIKE = ["alike-85717", "alike-99593"];

for (const member of ["sessionId", "sampleId"])
  scenario(`a ${member} is reused only when its text is the same, whatever its hash`, (box) => {
    const [one, other] = ALIKE.map((id) => ({ [member]: id }));
    box.refuses(compare(box, march(one, { ...SECOND, ...other }), may(other)), {
      rule: "session-reused",
      pointer: `/${member}`,
      shows: [ALIKE[1], "line 2 of before.jsonl"],
    });
    assertHas(comparisonOf(box, march(one), may(other)).groups, [{ pairedQuestions: 1 }]);
  });

scenario("a late failure in the first period is no overlap", (box) => {
  const before = march({}, { ...FAILED, observedAt: "2024-06-01T00:00:00Z" });
  assertHas(comparisonOf(box, before, may({})).groups, [{ pairedQuestions: 1 }]);
});
