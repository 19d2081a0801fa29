// What moved: actions beside the drift, trends, and panels that were revised.
import assert from "node:assert/strict";
import { assertHas } from "../support/expect.mjs";
import {
  FAILED,
  IMPLEMENTED,
  march,
  may,
  MENTIONED,
  observation,
  PANEL,
} from "../support/fixtures.mjs";
import { pagesOf, runWith, under } from "../support/runs.mjs";
import { assertShows, scenario } from "../support/sandbox.mjs";

const QUESTIONS = ["buy-1", "buy-2", "buy-3"];
const answers = (...hits) =>
  hits.map((hit, i) => ({ promptId: QUESTIONS[i], ...(hit ? MENTIONED : {}) }));

function inMonth(month, changes) {
  const at = `2024-0${month}-04T09:00:00Z`;
  return [observation(month, { observedAt: at, reviewedAt: at, ...changes })];
}

scenario("an action's change stands beside that of the questions no action touched", (box) => {
  runWith(box, "march", march(...answers(0, 0, 0)));
  const other = { ...IMPLEMENTED, id: "a2", promptIds: ["buy-3"], beforeObservationIds: ["obs-3"] };
  box.write("march/actions.jsonl", [IMPLEMENTED, other]);
  runWith(box, "may", may(...answers(1, 0, 1)), "march");
  assertHas(pagesOf(box, ["compare", "march", "may"]).json.actions[0], {
    actionId: "a1",
    action: { mention: { questions: 1, change: 1 } },
    untouched: { mention: { questions: 1, change: 0 } },
  });
  const { md } = pagesOf(box, ["report", "--dir", "may"]);
  assertShows(under(md, "Action a1"), "Add a page for plumbers.", "too few untouched", "+100");
  assertShows(
    pagesOf(box, ["compare", "march", "may"]).md,
    /Observed \+67 points on 3 paired questions; approximate 95% range \S+ to \S+\. Descriptive: it does not show why the answers changed\./,
  );
  assert.doesNotMatch(md, /significan|caused|impact/i);
  const forRival = pagesOf(box, ["report", "--dir", "may", "--subject", "kestwick"]).md;
  assertShows(under(forRival, "Action a1"), "**Brand:** Brindle");
  box.remove("march");
  assertShows(
    under(pagesOf(box, ["report", "--dir", "may"]).md, "Action a1"),
    "baseline is not in",
  );
});

scenario("a new model breaks a trend's line, and a cycle with no answer is a gap", (box) => {
  const cycles = [
    {},
    MENTIONED,
    { model: "house-2" },
    { ...FAILED, model: "house-2" },
    { model: "house-2" },
  ];
  cycles.forEach((changes, i) =>
    runWith(box, `m${i}`, inMonth(i + 1, changes), i ? `m${i - 1}` : null),
  );
  const { json, md } = pagesOf(box, ["trend", "m4"]);
  const measured = json.points.filter(({ valid }) => valid);
  assert.deepEqual(
    measured.map(({ cycle, join }) => `${cycle} ${join}`),
    ["0 first", "1 continued", "2 model_changed", "4 gap"],
  );
  assertShows(md, /100%.*new model.*not measured.*0%/);
  assert.deepEqual(pagesOf(box, ["trend", "m3", "m4", "m0", "m2", "m1"]).json, json);
});

scenario("a surface whose model changed is shown side by side, with no change", (box) => {
  runWith(box, "march", march({}));
  runWith(box, "may", may({ ...MENTIONED, model: "house-2" }), "march");
  const { json, md } = pagesOf(box, ["compare", "march", "may"]);
  assertHas(json.unpaired, [
    { period: "before", mention: { rate: 0 } },
    { period: "after", mention: { rate: 1 } },
  ]);
  assertShows(md, /house-1.*0%[^]*house-2.*100%/);
  assert.doesNotMatch(md, /\+100/);
  assert.doesNotMatch(
    under(pagesOf(box, ["report", "--dir", "may"]).md, "Summary"),
    /house-1|varies/,
  );
});

scenario("a revised panel pairs its unchanged questions, and only on request", (box) => {
  runWith(box, "march", march(...answers(0, 0)));
  box.write("next.txt", `${PANEL.prompts[0].text}\nWhich billing app works on a train?\n`);
  box.accepts(["panel", "new", "next.txt", "--from", "march", "--out", "next.json"]);
  const { version, prompts } = box.readJson("next.json");
  const asked = prompts.map(({ id, text, language, market }) => ({
    ...MENTIONED,
    panelVersion: version,
    promptId: id,
    promptText: text,
    language,
    market,
  }));
  runWith(box, "may", may(...asked), "march", ["--panel", "next.json"]);
  box.refuses(["compare", "march", "may"], { rule: "panel-conflict", shows: "--pair-unchanged" });
  const { json, md } = pagesOf(box, ["compare", "march", "may", "--pair-unchanged"]);
  assertHas(json, { panelBefore: { version: PANEL.version }, summary: [{ pairedQuestions: 1 }] });
  assertShows(md, PANEL.version, version, /did not change|unchanged/);
  assert.deepEqual(
    pagesOf(box, ["trend", "may"]).json.points.map(({ join }) => join),
    ["first", "panel_changed"],
  );
  const { problems } = box.accepts(["report", "--dir", "may"]);
  assertHas(problems, [{ rule: "cycle-left-out" }]);
});

scenario("unrelated panels never pair", (box) => {
  for (const panel of ["v1", "v2"]) box.accepts(["init", "--dir", panel, "--panel", panel]);
  box.refuses(["compare", "v1", "v2", "--pair-unchanged"], { rule: "panel-conflict" });
});

scenario("a report stands when the cycle before cannot be read, and says so", (box) => {
  runWith(box, "march", march({}));
  runWith(box, "may", may({}), "march");
  box.write("march/observations.jsonl", "not JSON\n");
  const { problems, out } = box.accepts(["report", "--dir", "may"]);
  assertHas(problems, [{ rule: "cycle-left-out" }]);
  assertShows(box.read(`${out}/report.md`), "cycle before: it could not be read");
  box.write("march/observations.jsonl", march(FAILED));
  assertShows(box.read(box.accepts(["memo", "--dir", "may"]).out), "has no valid answer");
});

scenario("the memo has the figures and open actions, and leaves the decisions blank", (box) => {
  runWith(box, "run", march(MENTIONED, {}));
  box.write("run/actions.jsonl", [IMPLEMENTED]);
  const blank = box.read("run/monthly-decision-memo.md");
  const memo = box.read(box.accepts(["memo", "--dir", "run"]).out);
  assertShows(
    memo,
    "is named in 1 of 2 answers",
    "Add a page for plumbers.",
    blank.slice(blank.lastIndexOf("\n## ")).replace(/^\n.*/, "").trim(),
  );
  assert.equal(box.read("run/monthly-decision-memo.md"), blank);
  assertShows(
    box.read(box.accepts(["memo", "--dir", "run", "--lang", "fr"]).out),
    "1 réponse sur 2",
    /décision/i,
  );
});
