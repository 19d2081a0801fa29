import assert from "node:assert/strict";
import fs from "node:fs";
import { importInto, report, startRun, usePanel } from "../../support/commands.mjs";
import { assertHas } from "../../support/expect.mjs";
import { march, may, observation, PANEL } from "../../support/fixtures.mjs";
import { assertShows, scenario, WITH_PANEL } from "../../support/sandbox.mjs";

const INIT = ["init", "--dir", "cycles/march", ...WITH_PANEL];
const draft = (prompt) => ["draft", "--prompt", prompt, "--out", "draft.json", ...WITH_PANEL];

scenario("init writes the pinned panel, empty journals and blank templates", (box) => {
  box.accepts(INIT);
  const read = (name) => box.read(`cycles/march/${name}`);
  assert.equal(read("panel.json"), box.read(WITH_PANEL[1]));
  assertHas(JSON.parse(read("run.json")), {
    format: "geoloop-run/1",
    panel: { version: PANEL.version },
  });
  assert.equal(read("observations.jsonl") + read("actions.jsonl"), "");
  assert.match(read("attribution-ledger.csv"), /^[^\n]+,[^\n]+\n$/);
  assert.match(read("monthly-decision-memo.md"), /^# /);
  assert.deepEqual(box.list("cycles"), ["march"]);
});

scenario("init says that a built-in panel's wording is geoloop's own", (box) => {
  const { stdout, stderr } = box.exits(0, ["init", "--dir", "run"]);
  assertShows(stdout + stderr, /wording/);
});

scenario("an empty folder may be the output, and one with a file may not", (box) => {
  fs.mkdirSync(box.path("cycles/march"), { recursive: true });
  box.accepts(INIT);
  box.write("out/notes.txt", "mine");
  box.refuses(report(box, march({})), { rule: "output-exists", file: "out" });
  assert.deepEqual(box.list("out"), ["notes.txt"]);
});

scenario("a draft is refused until it is filled in, and then imports as it is", (box) => {
  box.accepts(draft("achat-1"));
  const blank = box.readJson("draft.json");
  assertHas(blank, {
    promptText: "Quel logiciel pour un café ?",
    observedAt: null,
    status: null,
    ranking: null,
  });
  box.refuses(["validate", "--input", "draft.json", ...WITH_PANEL], { pointer: "/observedAt" });
  const filled = { ...blank, ...observation(1, { promptId: "achat-1" }) };
  assert.deepEqual(Object.keys(filled), Object.keys(blank));
  const log = startRun(box);
  box.accepts(["import", "--input", box.write("draft.json", filled), "--log", log]);
  assert.deepEqual(box.readRecords(log), [filled]);
});

scenario("a draft of an identity control names its subject", (box) => {
  box.accepts(draft("who-1"));
  assert.deepEqual(box.readJson("draft.json").subject, PANEL.identitySubject);
});

scenario("a draft of an unknown question suggests a near one", (box) => {
  box.refuses(draft("achta-1"), { shows: ["achta-1", "achat-1"] });
  assert.equal(box.has("draft.json"), false);
});

scenario("a journal in a run uses the run's panel, and any other uses v2", (box) => {
  box.accepts(["validate", "--input", startRun(box, "run", march({}))]);
  const loose = ["validate", "--input", box.write("loose.jsonl", march({}))];
  box.refuses(loose, { pointer: "/panelVersion", shows: "2026-09-08.v2" });
});

scenario("an edited panel stops the run", (box) => {
  const log = startRun(box);
  box.write("run/panel.json", `${box.read("run/panel.json")}\n`);
  box.refuses(["validate", "--input", log], { rule: "panel-altered", file: "run/panel.json" });
});

scenario("a run from a newer geoloop is refused", (box) => {
  const log = startRun(box);
  box.write("run/run.json", { ...box.readJson("run/run.json"), format: "geoloop-run/99" });
  box.refuses(["validate", "--input", log], {
    rule: "run-format",
    file: "run/run.json",
    shows: "geoloop-run/99",
  });
});

scenario("a run's journal takes no records under another panel", (box) => {
  const log = startRun(box);
  usePanel(box, { ...PANEL, version: "invoicing.v2" });
  const args = importInto(box, march({ panelVersion: "invoicing.v2" }), log);
  box.refuses(args, { rule: "panel-conflict" });
  assert.equal(box.read(log), "");
});

scenario("runs compare only when their panels are the same", (box) => {
  const args = ["compare", "--before", startRun(box, "first", march({}))];
  box.accepts([...args, "--after", startRun(box, "second", may({})), "--out", "same"]);
  usePanel(box, { ...PANEL, prompts: PANEL.prompts.slice(0, 2) });
  const after = startRun(box, "third", may({}));
  box.refuses([...args, "--after", after, "--out", "other"], { rule: "panel-conflict" });
});
