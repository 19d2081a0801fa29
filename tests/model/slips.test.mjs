// Slips that the schema allows, and that would otherwise pass unseen.
import assert from "node:assert/strict";
import { importInto, startRun, validate } from "../support/commands.mjs";
import { BRINDLE, march } from "../support/fixtures.mjs";
import { findProblem, scenario } from "../support/sandbox.mjs";

scenario("a Windows path read as escapes is warned of", (box) => {
  const answer = box.accepts(validate(box, march({ evidenceRefs: ["shots\new.png"] })));
  findProblem(answer, { rule: "likely-slip", pointer: "/evidenceRefs/0", shows: "Windows" });
});

scenario("one subject spelt two ways is warned of", (box) => {
  const answer = box.accepts(validate(box, march({}, { subject: { ...BRINDLE, id: "Brindle " } })));
  findProblem(answer, { rule: "likely-slip", line: 2, shows: '"Brindle "' });
});

scenario("observations never go into a run's other journals, or a folder", (box) => {
  startRun(box);
  box.exits(2, importInto(box, march({}), "run/actions.jsonl"));
  box.exits(2, importInto(box, march({}), "new/"));
  assert.deepEqual([box.read("run/actions.jsonl"), box.has("new")], ["", false]);
});
