import assert from "node:assert/strict";
import { startRun } from "../../support/commands.mjs";
import { assertHas } from "../../support/expect.mjs";
import { CLOSED, HISTORY, IMPLEMENTED, PLANNED, RETESTED } from "../../support/fixtures.mjs";
import { assertShows, GEOLOOP, scenario } from "../../support/sandbox.mjs";

const JOURNAL = "run/actions.jsonl";
const action = (...args) => ["action", ...args, "--dir", "run"];
const add = (...flags) =>
  action("add", "--url", PLANNED.url, "--change", PLANNED.proposedChange, ...flags);
const close = (outcome) =>
  action(
    "close",
    "a1",
    "--outcome",
    outcome,
    "--note",
    CLOSED.decision.note,
    "--at",
    CLOSED.decision.decidedAt,
  );
const PLAN = ["--prompt", "buy-1", "--subject", "brindle", "--at", PLANNED.createdAt];
const IMPLEMENT = action(
  "implement",
  "a1",
  "--patch",
  "release 41",
  "--at",
  IMPLEMENTED.implementedAt,
);

function inRun(name, actions, body) {
  scenario(name, (box) => {
    startRun(box, "run", HISTORY);
    box.write(JOURNAL, actions);
    return body(box);
  });
}

inRun("each step of an action appends a line that validates", [], (box) => {
  const steps = [
    add(...PLAN),
    IMPLEMENT,
    action("retest", "a1", "--retest", "obs-51"),
    close("keep"),
  ];
  const life = [PLANNED, IMPLEMENTED, RETESTED, CLOSED];
  assert.deepEqual(
    steps.map((step) => box.accepts(step).action),
    life,
  );
  assert.deepEqual(box.readRecords(JOURNAL), life);
  box.accepts(["validate-actions", "--input", JOURNAL, "--observations", "run/observations.jsonl"]);
});

inRun("the baseline is the subject's valid answers so far, and ids count up", [PLANNED], (box) => {
  const { action: added } = box.accepts(add(...PLAN, "--prompt", "buy-2"));
  assertHas(added, {
    id: "a2",
    promptIds: ["buy-1", "buy-2"],
    beforeObservationIds: ["obs-1", "obs-3"],
  });
});

inRun("an id and a baseline may be chosen", [], (box) => {
  const { action: added } = box.accepts(
    add(...PLAN, "--id", "café", "--before", "obs-1", "--before", "obs-2"),
  );
  assertHas(added, { id: "café", beforeObservationIds: ["obs-1", "obs-2"] });
});

inRun("a retest defaults to every attempt after the patch, failures too", [IMPLEMENTED], (box) => {
  const { retestObservationIds } = box.accepts(action("retest", "a1")).action;
  assert.deepEqual(retestObservationIds, ["obs-51", "obs-52"]);
});

inRun("a retest may lie in the next run's journal", [IMPLEMENTED], (box) => {
  box.write("run/observations.jsonl", HISTORY.slice(0, 4));
  const next = startRun(box, "next", HISTORY.slice(4, 5));
  assert.deepEqual(box.accepts(action("retest", "a1", "--observations", next)).action, RETESTED);
});

inRun(
  "the list has each action once, as it now stands",
  [PLANNED, { ...PLANNED, id: "a2" }, IMPLEMENTED],
  (box) => {
    assertHas(box.accepts(action("list")).actions, [IMPLEMENTED, { id: "a2", status: "planned" }]);
    assertShows(box.exits(0, action("list")).stdout, /a1.*implemented/, /a2.*planned/);
  },
);

inRun("actions added at the same time get different ids", [], async (box) => {
  await Promise.all([1, 2, 3, 4].map(() => box.start(GEOLOOP, add(...PLAN))));
  assert.deepEqual(
    box.readRecords(JOURNAL).map(({ id }) => id),
    ["a1", "a2", "a3", "a4"],
  );
});

const REFUSED = {
  "an edit with no baseline": [
    [],
    add("--prompt", "buy-3", "--subject", "brindle"),
    "action-baseline",
  ],
  "an unknown question": [[], add(...PLAN, "--prompt", "buy-77"), "action-reference"],
  "an id that is taken": [[PLANNED], add(...PLAN, "--id", "a1"), "duplicate-id"],
  "a step of an unknown action": [[], IMPLEMENT, "action-reference"],
  "a retest before any patch": [[PLANNED], action("retest", "a1"), "action-lifecycle"],
  "a verdict with no retest": [[IMPLEMENTED], close("keep"), "action-lifecycle"],
  "a step after the decision": [[CLOSED], close("revert"), "action-lifecycle"],
  "a patch older than the baseline": [
    [PLANNED],
    action("implement", "a1", "--patch", "p", "--at", "2024-01-01T00:00:00Z"),
    "action-chronology",
  ],
};

for (const [name, [actions, args, rule]] of Object.entries(REFUSED))
  inRun(`action refuses ${name}`, actions, (box) => {
    box.refuses(args, { rule });
    assert.deepEqual(box.readRecords(JOURNAL), actions);
  });
