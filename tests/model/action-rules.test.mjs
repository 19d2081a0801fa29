import assert from "node:assert/strict";
import { validateActions } from "../support/commands.mjs";
import {
  BRINDLE,
  CLOSED,
  HISTORY,
  IMPLEMENTED,
  IN_MAY,
  observation,
  PLANNED,
  RETESTED,
} from "../support/fixtures.mjs";
import { scenario } from "../support/sandbox.mjs";

const OBSERVED = [
  ...HISTORY,
  observation(70, { subject: { ...BRINDLE, domain: "old-brindle.example" }, ...IN_MAY }),
  observation(71, { sessionId: "session-1", surface: "gemini", ...IN_MAY }),
  observation(72),
];
const before = (...beforeObservationIds) => ({ ...PLANNED, beforeObservationIds });
const retest = (...retestObservationIds) => ({ ...RETESTED, retestObservationIds });
const close = (action, changes) => ({
  ...action,
  status: "closed",
  decision: { ...CLOSED.decision, ...changes },
});

/** For each rule, rows of [lines, pointer into the last, what the message must show]. */
const REFUSED = {
  schema: [
    [[{ ...PLANNED, decision: undefined }], "/decision", "decision"],
    [[close(RETESTED, { outcome: "won" })], "/decision/outcome", "won"],
  ],
  url: [[[{ ...PLANNED, url: "our site" }], "/url", "our site"]],
  "panel-mismatch": [[[{ ...PLANNED, panelVersion: "old.v0" }], "/panelVersion", "old.v0"]],
  "action-reference": [
    [[{ ...PLANNED, promptIds: ["buy-1", "buy-77"] }], "/promptIds/1", "buy-77"],
    [[before("obs-1", "obs-404")], "/beforeObservationIds/1", "obs-404"],
    [[retest("obs-404")], "/retestObservationIds/0", "obs-404"],
  ],
  "action-scope": [
    [[before("obs-1", "obs-4")], "/beforeObservationIds/1", ["obs-4", "kestwick"]],
    [[retest("obs-53")], "/retestObservationIds/0", ["obs-53", "buy-2"]],
    [[retest("obs-70")], "/retestObservationIds/0", "old-brindle.example"],
  ],
  "action-baseline": [[[before("obs-2")], "/beforeObservationIds", "valid"]],
  "action-lifecycle": [
    [[{ ...IMPLEMENTED, status: "planned" }], "/patchRefs", "planned"],
    [[{ ...RETESTED, implementedAt: null }], "/implementedAt", "retested"],
    [[{ ...CLOSED, status: "retested" }], "/decision", "retested"],
    [[close(IMPLEMENTED, { outcome: "inconclusive" })], "/retestObservationIds", "closed"],
    [[close(retest("obs-52"), { outcome: "iterate" })], "/decision/outcome", "iterate"],
    [[IMPLEMENTED, PLANNED], "/status", "line 1"],
    [[CLOSED, CLOSED], "/id", "line 1"],
    [[PLANNED, { ...IMPLEMENTED, promptIds: ["buy-1", "buy-2"] }], "/promptIds", "line 1"],
    [[before("obs-72"), IMPLEMENTED], "/beforeObservationIds", "line 1"],
    [[PLANNED, { ...IMPLEMENTED, createdAt: "2024-03-21T10:00:00Z" }], "/createdAt", "line 1"],
  ],
  "action-chronology": [
    [[before("obs-51")], "/beforeObservationIds/0", "obs-51"],
    [[{ ...RETESTED, implementedAt: IN_MAY.observedAt }], "/retestObservationIds/0", "obs-51"],
    [[close(RETESTED, { decidedAt: "2024-04-30T00:00:00Z" })], "/retestObservationIds/0", "04-30"],
    [
      [close(PLANNED, { outcome: "abandoned", decidedAt: "2024-03-19T00:00:00Z" })],
      "/decision/decidedAt",
      "03-19",
    ],
  ],
  "session-reused": [[[retest("obs-71")], "/retestObservationIds/0", "session-1"]],
};

for (const [rule, rows] of Object.entries(REFUSED))
  for (const [index, [actions, pointer, shows]] of rows.entries())
    scenario(`${rule} refuses action case ${index + 1}, at ${pointer}`, (box) => {
      const place = { file: "in.jsonl", line: actions.length, pointer };
      box.refuses(validateActions(box, actions, OBSERVED), { rule, ...place, shows });
    });

const ACCEPTED = {
  "two actions whose steps interleave": [PLANNED, { ...RETESTED, id: "a2" }, RETESTED, CLOSED],
  "a failed attempt beside a valid baseline": [before("obs-2", "obs-1")],
  "giving up after the patch": [IMPLEMENTED, close(IMPLEMENTED, { outcome: "abandoned" })],
  "no conclusion from a failed retest": [close(retest("obs-52"), { outcome: "inconclusive" })],
};

for (const [name, actions] of Object.entries(ACCEPTED))
  scenario(`accepts ${name}`, (box) => {
    assert.deepEqual(box.accepts(validateActions(box, actions, OBSERVED)).problems, []);
  });

scenario("observations may lie in several journals", (box) => {
  const args = validateActions(box, [CLOSED], HISTORY.slice(0, 4));
  box.refuses(args, { rule: "action-reference", shows: "obs-51" });
  box.accepts([...args, "--observations", box.write("may.jsonl", HISTORY.slice(4))]);
});

scenario("a fault in the observations is placed there", (box) => {
  const args = validateActions(box, [PLANNED], [observation(1), observation(2, { model: "" })]);
  box.refuses(args, { rule: "schema", file: "observed.jsonl", line: 2 });
});
