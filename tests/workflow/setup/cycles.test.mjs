import assert from "node:assert/strict";
import fs from "node:fs";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  OFFERS_KESTWICK,
  PNG,
  reportOfRun,
  rowOf,
  startCycle,
} from "../../support/cycle.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import { assertShows, findProblem, scenario } from "../../support/sandbox.mjs";

const MAY = { dir: "next", at: "2024-05-06T09:00:00Z" };
const FOLLOW = ["init", "--dir", "next", "--from", "run"];

function firstCycle(box) {
  startCycle(box);
  box.accepts(["plan", ...IN_RUN, "--sessions", "2", "--start", "2024-03-01"]);
  capture(box, OFFERS_KESTWICK);
  acceptSuggestions(box);
  const action = ["--prompt", "buy-1", "--url", "https://brindle.example/", "--change", "Say more"];
  for (const id of ["open", "dropped"])
    box.accepts([
      "action",
      "add",
      "--id",
      id,
      ...action,
      "--at",
      "2024-04-01T09:00:00Z",
      ...IN_RUN,
    ]);
  box.accepts([
    "action",
    "implement",
    "open",
    "--patch",
    "one",
    "--at",
    "2024-04-02T09:00:00Z",
    ...IN_RUN,
  ]);
  box.accepts(["action", "implement", "open", "--patch", "two", ...IN_RUN]);
  box.accepts([
    "action",
    "close",
    "dropped",
    "--outcome",
    "abandoned",
    "--note",
    "No time",
    ...IN_RUN,
  ]);
}

scenario("the next cycle inherits, and its actions resolve in the run before", (box) => {
  firstCycle(box);
  assert.equal(box.accepts(FOLLOW).carriedActions, 1);
  for (const name of ["panel.json", "subjects.json"])
    assert.equal(box.read(`next/${name}`), box.read(`run/${name}`));
  const { plan } = box.readJson("next/settings.json");
  assert.ok(plan.sessions === 2 && plan.start > "2024-03-01");
  capture(box, OFFERS_BRINDLE, MAY);
  acceptSuggestions(box, "next");

  fs.mkdirSync(box.path("moved"));
  for (const name of ["run", "next"]) fs.renameSync(box.path(name), box.path(`moved/${name}`));
  const inside = { cwd: box.path("moved/next") };
  box.accepts(["action", "retest", "open"], inside);
  box.accepts(["action", "close", "open", "--outcome", "keep", "--note", "Named now"], inside);
  assert.equal(box.accepts(["validate-actions"], inside).actions, 1);
  const outs = [1, 2].map(() => box.accepts(["compare"], inside).out);
  assert.match(outs.join(), /^comparisons\/\d{4}-\d\d-\d\d,comparisons\/\d{4}-\d\d-\d\d(-2)?$/);
  assert.equal(
    rowOf(box.readJson(`moved/next/${outs[0]}/comparison.json`), "brindle").mention.change,
    1,
  );
});

scenario("other wording needs another version, which leaves open actions behind", (box) => {
  firstCycle(box);
  const prompts = PANEL.prompts.map((prompt) => ({ ...prompt, text: `${prompt.text}!` }));
  box.refuses([...FOLLOW, "--panel", box.write("p.json", { ...PANEL, prompts })], {
    rule: "panel-conflict",
  });
  assert.equal(box.has("next"), false);
  const started = box.accepts([
    ...FOLLOW,
    "--panel",
    box.write("p.json", { ...PANEL, prompts, version: "v.2" }),
  ]);
  findProblem(started, { rule: "action-left", shows: '"open"' });
  box.refuses(["compare", "run", "next"], { rule: "panel-conflict" });
});

scenario("the suggested basis is marked on every output, and writes no journal", (box) => {
  startCycle(box);
  const { id } = capture(box, OFFERS_BRINDLE);
  acceptSuggestions(box);
  box.accepts([
    "amend",
    id,
    "--recommended",
    "no",
    "--reviewer",
    "R",
    "--reason",
    "Faint",
    ...IN_RUN,
  ]);
  capture(box, `${OFFERS_BRINDLE} Really.`);
  capture(box, "Brindle makes invoicing software.", { prompt: "who-1" });
  const journal = box.read("run/observations.jsonl");

  const reviewed = reportOfRun(box, "--out", "reviewed");
  assert.deepEqual(
    [reviewed.basis, reviewed.totals.pending, rowOf(reviewed, "brindle").mention.of],
    ["reviewed", 2, 1],
  );
  assertShows(box.read("reviewed/report.html"), "2 answers await review");

  const suggested = reportOfRun(box, "--basis", "suggested", "--out", "suggested");
  const { mention, recommendation } = rowOf(suggested, "brindle");
  assert.deepEqual(
    [suggested.basis, mention.count, recommendation.count, mention.of],
    ["suggested", 2, 1, 2],
  );
  assert.equal(suggested.summary.find(({ key }) => key.control).identityAccuracy.of, 0);
  for (const page of ["html", "md"])
    assertShows(box.read(`suggested/report.${page}`), "Provisional");
  assert.equal(box.read("run/observations.jsonl"), journal);

  box.accepts(FOLLOW);
  capture(box, OFFERS_KESTWICK, MAY);
  box.refuses(["compare", "run", "next"], { rule: "period-empty" });
  assertShows(
    box.exits(0, ["compare", "run", "next", "--basis", "suggested", "--out", "moved"]).stdout,
    "Provisional",
  );
  assert.equal(box.readJson("moved/comparison.json").basis, "suggested");
});

scenario("a search with no Overview is a reviewed miss, and no failure", (box) => {
  startCycle(box);
  capture(box, null, {
    outcome: "no-overview",
    surface: null,
    screenshot: box.write("shot.png", PNG),
  });
  acceptSuggestions(box);
  const { overviewTrigger, mention, errors } = rowOf(reportOfRun(box), "brindle");
  assert.deepEqual([overviewTrigger.count, overviewTrigger.of, mention.of, errors], [0, 1, 1, 0]);
});
