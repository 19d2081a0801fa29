import assert from "node:assert/strict";
import { capture, IN_RUN, OFFERS_BRINDLE, reportOfRun, startCycle } from "../support/cycle.mjs";
import { assertShows, scenario } from "../support/sandbox.mjs";

const listed = (box, ...flags) => box.accepts(["plan", ...IN_RUN, "--list", ...flags]).attempts;
const name = ({ promptId, surface, sessionNumber }) => `${promptId} ${surface} ${sessionNumber}`;

scenario("the default plan is 720 attempts, with the controls apart, evenly spread", (box) => {
  box.accepts(["init", ...IN_RUN]);
  const { planned, plannedControls, attempts } = box.accepts(["plan", ...IN_RUN, "--list"]);
  assert.deepEqual([planned, plannedControls], [720, 120]);
  assert.equal(new Set(attempts.map(name)).size, 840);
  const days = [...new Set(attempts.map(({ day }) => day))];
  assert.deepEqual(
    days.map((day) => attempts.filter((attempt) => attempt.day === day).length),
    Array(6).fill(140),
  );
  const askedOn = attempts.map(({ promptId, surface, day }) => `${promptId} ${surface} ${day}`);
  assert.equal(new Set(askedOn).size, 840, "a question is never repeated within a day");
});

scenario("the seed fixes the order, and another surface moves nothing", (box) => {
  startCycle(box);
  const first = listed(box, "--surface", "gemini", "--start", "2024-03-01", "--seed", "7");
  assert.deepEqual(listed(box), first);
  const wider = listed(box, "--surface", "gemini", "--surface", "copilot");
  assert.deepEqual(
    wider.filter(({ surface }) => surface === "gemini"),
    first,
  );
  assert.notDeepEqual(listed(box, "--surface", "gemini", "--seed", "8"), first);
});

scenario("a bad plan is refused, and the old one stays", (box) => {
  startCycle(box);
  const before = listed(box);
  box.refuses(["plan", ...IN_RUN, "--surface", "chatgpt"], {
    rule: "schema",
    shows: "chatgpt_search",
  });
  box.refuses(["plan", ...IN_RUN, "--start", "03/04/2024"], { rule: "timestamp" });
  assert.deepEqual(listed(box), before);
});

scenario("status counts the work, and no rate sees the plan", (box) => {
  startCycle(box);
  assert.equal(box.accepts(["status", ...IN_RUN]).next, "geoloop plan --dir run");
  box.accepts([
    "plan",
    ...IN_RUN,
    "--surface",
    "perplexity",
    "--sessions",
    "2",
    "--start",
    "2024-03-01",
  ]);
  capture(box, OFFERS_BRINDLE);
  capture(box, null, { prompt: "buy-2", outcome: "failed", reason: "Timed out" });
  capture(box, "Try a spreadsheet.", { surface: "gemini" });
  const { planned, captured, failed, due, outsidePlan, pending, controls, next } = box.accepts([
    "status",
    ...IN_RUN,
  ]);
  assert.deepEqual([planned, captured, failed, due, outsidePlan, pending], [10, 1, 1, 8, 1, 2]);
  assert.equal(controls.planned, 2);
  assert.match(
    next,
    /^geoloop capture --prompt \S+ --surface perplexity --at now answer.md --dir run$/,
  );
  assertShows(
    box.exits(0, ["status"], { cwd: box.path("run") }).stdout,
    /answer.md\n/,
    "Awaiting review: 2",
  );
  assert.deepEqual(reportOfRun(box).totals, {
    attempts: 2,
    valid: 0,
    errors: 2,
    unavailable: 0,
    pending: 2,
  });
});
