import assert from "node:assert/strict";
import { usePanel, validate } from "../support/commands.mjs";
import { assertHas } from "../support/expect.mjs";
import { march, PANEL } from "../support/fixtures.mjs";
import { findProblem, scenario } from "../support/sandbox.mjs";

function builtIn(box, ...flags) {
  box.accepts(["init", "--dir", "run", ...flags]);
  return box.readJson("run/panel.json");
}

function countBy(prompts, member) {
  const counts = {};
  for (const prompt of prompts) counts[prompt[member]] = (counts[prompt[member]] ?? 0) + 1;
  return counts;
}

const isControl = ({ intent }) => intent === "identity";

scenario("the default panel asks 60 distinct buyers' questions that name no brand", (box) => {
  const panel = builtIn(box);
  const questions = panel.prompts.filter((prompt) => !isControl(prompt));
  assert.equal(panel.version, "arrow-geo-panel-2026-09-08.v2");
  assert.deepEqual(countBy(questions, "intent"), { commercial: 40, informational: 20 });
  assert.deepEqual(countBy(questions, "cohort"), { b2b: 20, yachts: 20, dpe: 20 });
  assert.deepEqual(countBy(questions, "language"), { en: 30, fr: 30 });
  assert.deepEqual(countBy(questions, "subjectKind"), { geo_platform: 60 });
  assert.equal(new Set(questions.map(({ text }) => text)).size, 60);
  for (const { id, text, cohort, language } of questions) {
    assert.match(id, new RegExp(`^${cohort}-${language}-\\d\\d$`));
    assert.doesNotMatch(text, /arrow/i);
  }
});

scenario("panel v2 has five identity controls in each language", (box) => {
  const panel = builtIn(box, "--panel", "v2");
  const controls = panel.prompts.filter(isControl);
  assertHas(panel.identitySubject, { id: "arrow-ai", domain: "arrow-ai.us" });
  assert.deepEqual(countBy(controls, "language"), { en: 5, fr: 5 });
  for (const { text } of controls) assert.match(text, /arrow/i);
});

scenario("panel v1 studies suppliers, in record shape 1", (box) => {
  const panel = builtIn(box, "--panel", "v1");
  const kinds = (name) =>
    Object.keys(
      countBy(
        panel.prompts.filter(({ cohort }) => cohort === name),
        "subjectKind",
      ),
    );
  assertHas(panel, { version: "arrow-geo-panel-2026-09-08.v1", recordShape: 1 });
  assert.deepEqual([kinds("yachts"), kinds("dpe")], [["yacht_brokerage"], ["dpe_provider"]]);
});

const [FIRST] = PANEL.prompts;
const REFUSED = {
  "no questions": [{ prompts: [] }, { rule: "schema", pointer: "/prompts" }],
  "an unknown intent": [
    { prompts: [{ ...FIRST, intent: "idle" }] },
    { rule: "schema", pointer: "/prompts/0/intent", shows: "idle" },
  ],
  "a repeated question id": [
    { prompts: [FIRST, FIRST] },
    { pointer: "/prompts/1/id", shows: FIRST.id },
  ],
  "controls about nobody": [{ identitySubject: undefined }, { shows: "identitySubject" }],
  "an unknown record shape": [{ recordShape: 3 }, { rule: "schema", pointer: "/recordShape" }],
};

for (const [name, [change, expected]] of Object.entries(REFUSED))
  scenario(`refuses a panel with ${name}`, (box) => {
    const file = usePanel(box, { ...PANEL, ...change });
    box.refuses(validate(box, []), { file, ...expected });
  });

scenario("a panel may hold other members, but a likely typo is warned of", (box) => {
  usePanel(box, { ...PANEL, owner: "Marketing", sample: undefined, sampel: true });
  const answer = box.accepts(validate(box, march({})));
  findProblem(answer, {
    rule: "member-unknown",
    severity: "warning",
    pointer: "/sampel",
    shows: "sample",
  });
  assert.equal(answer.problems.length, 1);
});
