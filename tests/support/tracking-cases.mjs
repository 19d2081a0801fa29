// The rows of write-cases.mjs for tracking.
import assert from "node:assert/strict";
import { PANEL } from "./fixtures.mjs";
import { recordsOf, settle } from "./meaning.mjs";
import { command } from "./writers.mjs";
import { inRun, makeClient } from "./setup-cases.mjs";
import { COLLECTING, MAY } from "./record-cases.mjs";

/** The world's later cycle is of 2024, so a client with a cadence is due its next. */
function makeTracked(state, tracked) {
  makeClient(state);
  const client = {
    ...JSON.parse(state.get("client.json")),
    tracking: { cadence: "monthly", monthlyCap: 99 },
  };
  state.set("client.json", Buffer.from(JSON.stringify(client)));
  const settings = JSON.parse(state.get("run/settings.json"));
  settings.plan.surfaces = [];
  state.set("run/settings.json", Buffer.from(JSON.stringify(settings)));
  if (!tracked) return;
  const cycles = [{ id: client.runs[1].id, began: MAY, finished: false }];
  state.set("tracking-state", null);
  state.set("tracking-state/progress.json", Buffer.from(JSON.stringify({ cycles })));
}

/** Every answer on disk has been counted, whatever happened. */
function assertCounted(files) {
  const asked = Object.keys(files)
    .filter((name) => name.endsWith("captures.jsonl"))
    .flatMap((name) => recordsOf(files[name]))
    .filter(({ surface }) => surface.startsWith("api/"));
  const { months = [] } = JSON.parse(files["tracking-state/requests.json"] ?? "{}");
  assert.ok(months.reduce((sum, { requests }) => sum + requests, 0) >= asked.length);
}

/** It finishes one cycle, and starts, fills and finishes the next. Each step stands by itself. */
const TRACKING = {
  prepare: (state) => makeTracked(state, true),
  meaning(state) {
    const files = settle(state);
    assertCounted(files);
    const cycles = JSON.parse(files["client.json"]).runs.map(({ dir }) => dir);
    const reported = cycles.filter((dir) => files[`${dir}/reports/tracked/report.json`]);
    const answered = recordsOf(files[`${cycles[2]}/captures.jsonl`]).map(
      ({ promptId }) => promptId,
    );
    const messages = Object.keys(files).filter((name) => name.startsWith("outbox/"));
    assert.equal(new Set(answered).size, answered.length);
    return {
      cycles: cycles.length,
      answered: answered.length,
      reports: reported.length,
      digests: messages.length,
    };
  },
  isStage: ({ cycles, answered, reports, digests }) =>
    cycles <= 3 && digests <= reports && (reports < 2 || answered === PANEL.prompts.length),
};

export const switchOf = (state) => ({ on: JSON.parse(settle(state)["autotrack.json"] ?? "{}").on });

export const tracking = () => ({
  "client cadence": command(["client", "cadence", "weekly", "--monthly-cap=90", "--dir", "lapsed"]),
  autotrack: { ...command(["autotrack", "on"]), meaning: switchOf },
  track: { ...command(["track"]), ...TRACKING, most: 40 },
  "collect, within a cap": {
    ...inRun("collect"),
    ...COLLECTING,
    prepare: makeTracked,
    meaning(state) {
      assertCounted(settle(state));
      return COLLECTING.meaning(state);
    },
  },
});
