import assert from "node:assert/strict";
import { acceptSuggestions, capture, IN_RUN, startCycle } from "../../support/cycle.mjs";
import { PLANS_URL } from "../../support/fixtures.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";
import { checkEveryRow, readSheet, toCsv } from "../../support/sheet.mjs";

const march = (day) => `2024-03-${String(day).padStart(2, "0")}T09:00:00Z`;
const planning = (day, ...more) => [
  ...["action", "add", "--prompt", "buy-1", "--url", PLANS_URL, "--change", "State the price"],
  ...["--at", march(day), ...more, ...IN_RUN],
];
let asked = 0;
const ask = (box, day, prompt = "buy-1") =>
  capture(box, `Ask friend number ${++asked}.`, { at: march(day), prompt, session: `${asked}` });
const said = ({ problems }) =>
  problems.map(({ rule, message }) => `${rule}: ${message}`).join("\n");

/** Does as the message says, and gives the number of rows that the sheet had. */
function reviewAsTold(box, message) {
  const words = /`geoloop (review export [^`]+)`/.exec(message)[1].split(" ");
  const { out, rows } = box.accepts([...words, ...IN_RUN]);
  box.write("told.csv", toCsv(checkEveryRow(readSheet(box, out))));
  box.accepts(["review", "import", "told.csv", "--reviewer", "Test Reviewer", ...IN_RUN]);
  return rows;
}

scenario("one three-week-old answer is said to be small and old, and is still taken", (box) => {
  startCycle(box);
  ask(box, 4);
  acceptSuggestions(box);
  const result = box.accepts(planning(25));
  assert.deepEqual(
    result.problems.map(({ rule }) => rule),
    ["baseline-weak"],
  );
  assert.match(said(result), /The baseline is small: 1 answer\. With fewer than 10/);
  assert.match(said(result), /is old: .* from 2024-03-04, 21 days before the plan\. Past 14 days/);
  assert.equal(box.readRecords("run/actions.jsonl").length, 1);
  box.accepts(["action", "implement", "a1", "--patch", "r1", "--at", march(26), ...IN_RUN]);
  ask(box, 27);
  acceptSuggestions(box);
  box.accepts(["action", "retest", "a1", ...IN_RUN]);
  assertShows(
    box.read(`${box.accepts(["report", ...IN_RUN]).out}/report.md`),
    "It is small: 1 answer.",
    "is from 21 days before the plan.",
  );
});

scenario("the thresholds are 10 answers and 14 days, for each question's latest", (box) => {
  startCycle(box);
  for (let count = 0; count < 9; count++) ask(box, 1);
  ask(box, 4);
  ask(box, 1, "buy-2");
  acceptSuggestions(box);
  const trying = (day, ...more) => said(box.accepts(planning(day, "--dry-run", ...more)));
  assert.match(trying(2), /small: 9 answers/);
  assert.equal(trying(18), "");
  assert.match(trying(19), /15 days before/);
  const quoted = (id) =>
    `"${box.readJson("run/panel.json").prompts.find((each) => each.id === id).text}"`;
  assertShows(
    trying(18, "--prompt", "buy-2"),
    `latest answer to ${quoted("buy-2")} is from 2024-03-01`,
  );
  assertShows(trying(18, "--prompt", "buy-3"), `has no answer to ${quoted("buy-3")}`);
  assert.equal(box.read("run/actions.jsonl"), "");
});

scenario("this cycle's answers are offered for review before an earlier one's is taken", (box) => {
  startCycle(box);
  ask(box, 1);
  acceptSuggestions(box);
  box.accepts(["init", "--dir", "next", "--from", "run"]);
  capture(box, "Ask a friend.", { dir: "next", at: march(22) });
  const trying = [...planning(23, "--dry-run").slice(0, -1), "next"];
  assert.match(
    said(box.accepts(trying)),
    /review-awaited: 1 answer to these questions awaits review[^]*`geoloop review export buy-1`/,
  );
  acceptSuggestions(box, "next");
  assert.doesNotMatch(said(box.accepts(trying)), /review-awaited|is old/);
});

scenario("unreviewed answers lead to a plan and a retest, even beside a random sample", (box) => {
  startCycle(box);
  for (const prompt of ["buy-1", "buy-1", "buy-2", "buy-3"]) ask(box, 4, prompt);
  box.accepts(["review", "sample", "1", ...IN_RUN]);
  const refusal = box.refuses(planning(5), { rule: "action-baseline" });
  assert.equal(reviewAsTold(box, refusal.message), 4);
  assert.equal(box.accepts(planning(5)).action.beforeObservationIds.length, 2);
  box.accepts(["action", "implement", "a1", "--patch", "r1", "--at", march(6), ...IN_RUN]);
  const retest = ["action", "retest", "a1", ...IN_RUN];
  ask(box, 7);
  assert.equal(reviewAsTold(box, box.refuses(retest, { rule: "action-lifecycle" }).message), 2);
  ask(box, 8);
  const partial = box
    .accepts(retest)
    .problems.find(({ rule }) => rule === "review-awaited").message;
  assert.match(partial, /^1 answer since the change/);
  reviewAsTold(box, partial);
  assert.equal(box.accepts(retest).action.retestObservationIds.length, 2);
  box.refuses(["review", "export", "buy-9", ...IN_RUN], { rule: "panel-mismatch" });
});
