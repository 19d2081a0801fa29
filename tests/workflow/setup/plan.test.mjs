import assert from "node:assert/strict";
import { capture, IN_RUN, OFFERS_BRINDLE, reportOfRun, startCycle } from "../../support/cycle.mjs";
import { assertShows, scenario, WITH_PANEL } from "../../support/sandbox.mjs";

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

scenario("a plan says what it can show, and what more questions or sessions would buy", (box) => {
  const questions = Array.from({ length: 20 }, (_, i) => `Which app suits trade number ${i}?\n`);
  const making = ["--brand", "Brindle", "--domain", "brindle.example", "--out", "twenty.json"];
  box.accepts(["panel", "new", box.write("twenty.txt", questions.join("")), ...making]);
  box.accepts(["init", ...IN_RUN, "--panel", "twenty.json"]);
  assertShows(
    box.exits(0, ["plan", ...IN_RUN]).stdout,
    /This plan +20 × 3 +240 +35 points +25 points/,
    /assumes\s+a\s+correlation\s+of\s+0\.55/,
  );
  assertShows(
    box.exits(0, ["plan", "--icc", "0.3", ...IN_RUN]).stdout,
    /This plan +20 × 3 +240 +35 points +26 points/,
    /40 × 3/,
    /20 × 6/,
    "0.3",
  );
  assertShows(box.exits(0, ["plan", "--baseline", "100", ...IN_RUN]).stdout, /This plan.*none/);
  box.exits(2, ["plan", "--icc", "2", ...IN_RUN]);
});

scenario("status sets the next question on a line of its own", (box) => {
  box.accepts(["init", ...IN_RUN, ...WITH_PANEL]);
  box.accepts(["plan", ...IN_RUN]);
  assertShows(box.exits(0, ["status", ...IN_RUN]).stdout, /session:\n {2}\S.*\?\nSave the answer/);
});

scenario("with no plan, the status counts what was captured and what failed", (box) => {
  startCycle(box);
  const failure = { outcome: "failed", reason: "Blank page" };
  capture(box, null, failure);
  capture(box, "Ask an accountant.");
  capture(box, "Ask a friend.");
  for (const at of ["2024-03-04T09:00:00Z", "2024-03-04T10:00:00Z"])
    capture(box, null, { ...failure, prompt: "buy-2", at });
  const { planned, captured, failed } = box.accepts(["status", ...IN_RUN]);
  assert.deepEqual([planned, captured, failed], [0, 2, 1]);
  assert.match(box.exits(0, ["status", ...IN_RUN]).stdout, /Captured +Failed\n.* 2 +1\n/);
});

scenario("a plan past the limit is refused, and one that was stored can be mended", (box) => {
  startCycle(box);
  const surfaces = Array.from({ length: 100 }, (_, n) => `api/any/s${n}`);
  const flags = surfaces.flatMap((surface) => ["--surface", surface]);
  box.refuses(["plan", ...flags, "--sessions", "1000", ...IN_RUN], {
    rule: "limit",
    field: "sessions",
    shows: "500,000",
  });

  const plan = { surfaces, sessions: 1000, days: 1, start: "2024-03-04", seed: 1 };
  box.write("run/settings.json", { plan });
  assert.match(box.accepts(["status", ...IN_RUN]).problems[0].message, /fewer sessions/);
  box.accepts(["plan", "--sessions", "1", ...IN_RUN]);
  assert.deepEqual(box.accepts(["status", ...IN_RUN]).problems, []);
});
