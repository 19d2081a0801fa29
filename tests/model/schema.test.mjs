// The printed schemas and the program's own rules must agree on structure.
import assert from "node:assert/strict";
import { Random } from "../../bench/random.mjs";
import { compileSchema } from "../../bench/schema-checker.mjs";
import { usePanel, validate, validateActions } from "../support/commands.mjs";
import {
  BY_API,
  checked,
  CLOSED,
  control,
  FAILED,
  HISTORY,
  NO_OVERVIEW,
  observation,
  PANEL,
  PLANNED,
  ranked,
} from "../support/fixtures.mjs";
import { EVERY_OUTCOME, exported, runOf } from "../support/searches.mjs";
import { GEOLOOP, scenario, WITH_PANEL } from "../support/sandbox.mjs";

const VALUES = [
  undefined,
  null,
  true,
  false,
  0,
  1,
  2,
  -1,
  2.5,
  "",
  "x",
  "DE",
  [],
  [""],
  ["x"],
  ["x", "x"],
  [null],
  {},
];

function* placesIn(value) {
  if (value === null || typeof value !== "object") return;
  for (const key of Object.keys(value)) {
    yield [value, key];
    yield* placesIn(value[key]);
  }
  if (!Array.isArray(value)) yield [value, "surplus"];
}

/** A copy with one value replaced, removed or added. */
function mutate(original, random) {
  const copy = JSON.parse(JSON.stringify(original));
  const [holder, key] = random.pick([...placesIn(copy)]);
  holder[key] = random.pick(VALUES);
  return JSON.parse(JSON.stringify(copy));
}

function mutants(count, makeOriginal) {
  const random = new Random(20);
  return Array.from({ length: count }, (_, index) => mutate(makeOriginal(index), random));
}

function schemaFor(box, kind, panel = WITH_PANEL) {
  const schema = JSON.parse(box.exits(0, ["schema", kind, ...panel]).stdout);
  assert.equal(schema.$schema, "https://json-schema.org/draft/2020-12/schema");
  return compileSchema(schema);
}

/** What the schema refuses, some rule must; what it accepts, the rule `schema` must too. */
function assertAgreement(accepts, items, problemsOf) {
  const verdicts = items.map((item, index) => {
    const rules = problemsOf(index)
      .filter(({ severity }) => severity === "error")
      .map(({ rule }) => rule);
    const sound = accepts(item);
    const disagreement = JSON.stringify({ rules, schema: accepts.errors, item });
    assert.ok(sound ? !rules.includes("schema") : rules.length > 0, disagreement);
    return sound;
  });
  assert.equal(new Set(verdicts).size, 2, "the mutants must fall on both sides");
}

function assertJournalAgreement(box, kind, records, args) {
  const { problems } = box.answers(1, args);
  const problemsOf = (index) => problems.filter(({ line }) => line === index + 1);
  assertAgreement(schemaFor(box, kind), records, problemsOf);
}

const KINDS = [{}, FAILED, NO_OVERVIEW, BY_API, control(true)];
const REVIEWS = [ranked(2, 3), ranked(null, null), checked({}, {})];

for (const [recordShape, kinds] of [
  [1, KINDS],
  [2, KINDS],
  [2, REVIEWS],
])
  scenario(`observations of shape ${recordShape}, from ${kinds.length} originals`, (box) => {
    usePanel(box, { ...PANEL, recordShape });
    const records = mutants(950, (index) => observation(index, kinds[index % kinds.length]));
    assertJournalAgreement(box, "observation", records, validate(box, records));
  });

scenario("actions", (box) => {
  const actions = mutants(900, (index) => ({ ...(index % 2 ? CLOSED : PLANNED), id: `a${index}` }));
  assertJournalAgreement(box, "action", actions, validateActions(box, actions, HISTORY));
});

for (const kind of ["serp", "keyword", "evidence"])
  scenario(`${kind} records`, (box) => {
    runOf(box, "run", EVERY_OUTCOME);
    const { example } = box.accepts(["schema", kind, "--example"]);
    const originals = [example, ...exported(box, kind, "run")];
    const accepts = schemaFor(box, kind);
    assert.ok(originals.every((record) => accepts(record)));
    const records = mutants(950, (index) => originals[index % originals.length]);
    records.push({ ...example, sample: false });
    const args = ["validate", "--kind", kind, "--input", box.write("in.jsonl", records)];
    assertJournalAgreement(box, kind, records, args);
  });

scenario("panels", (box) => {
  const panels = mutants(120, () => ({ ...PANEL, prompts: PANEL.prompts.slice(-2) }));
  assertAgreement(schemaFor(box, "panel"), panels, (index) => {
    usePanel(box, panels[index]);
    const { status, stdout, stderr } = box.spawn(GEOLOOP, [...validate(box, []), "--json"]);
    assert.ok([0, 1].includes(status), stderr);
    return JSON.parse(stdout).problems;
  });
});

for (const name of ["v1", "v2"])
  scenario(`the built-in panel ${name} fits the panel schema`, (box) => {
    box.accepts(["init", "--dir", "run", "--panel", name]);
    const accepts = schemaFor(box, "panel", []);
    assert.ok(accepts(box.readJson("run/panel.json")), JSON.stringify(accepts.errors));
  });

scenario("the observation schema is the chosen panel's", (box) => {
  assert.equal(schemaFor(box, "observation")(observation(1)), true);
  assert.equal(schemaFor(box, "observation", ["--panel", "v2"])(observation(1)), false);
});
