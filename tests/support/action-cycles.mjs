// Three cycles with one answer each, and the commands that move an action among them.
import { IMPLEMENTED, MENTIONED, observation, PLANNED } from "./fixtures.mjs";
import { runWith } from "./runs.mjs";

export const CYCLES = ["march", "may", "july"];
const DAYS = ["2024-03-04", "2024-05-06", "2024-07-08"];

/** The answer of that cycle: obs-1, obs-51 or obs-101. */
export function answerIn(cycle, changes = {}) {
  const index = CYCLES.indexOf(cycle);
  const at = `${DAYS[index]}T09:00:00Z`;
  const labels = index ? MENTIONED : {};
  return observation(index * 50 + 1, {
    observedAt: at,
    reviewedAt: at,
    evidenceRefs: [PLANNED.url],
    ...labels,
    ...changes,
  });
}

/** Starts each cycle after the one before it, with its answer. */
export function start(box, ...cycles) {
  for (const cycle of cycles)
    runWith(box, cycle, [answerIn(cycle)], CYCLES[CYCLES.indexOf(cycle) - 1]);
}

export const action = (dir, ...args) => ["action", ...args, "--dir", dir];
export const add = (dir, ...flags) =>
  action(
    dir,
    "add",
    "--prompt=buy-1",
    `--url=${PLANNED.url}`,
    "--change",
    PLANNED.proposedChange,
    "--at",
    PLANNED.createdAt,
    ...flags,
  );
export const implement = (dir, at = IMPLEMENTED.implementedAt, id = "a1") =>
  action(dir, "implement", id, "--patch", "release 41", "--at", at);
export const close = (dir, outcome = "keep", id = "a1") =>
  action(dir, "close", id, "--outcome", outcome, "--note", "Named from May on.");
export const amend = (dir, ...flags) =>
  action(dir, "amend", "a1", ...flags, "--reviewer", "Test Reviewer", "--reason", "A slip");

export const listed = (box, dir) => box.accepts(action(dir, "list"));

/** Each of these runs has a valid journal of actions, and verifies. */
export function assertSound(box, ...cycles) {
  for (const dir of cycles) {
    box.accepts(["validate-actions", "--dir", dir]);
    box.accepts(["verify", "--dir", dir]);
  }
}
