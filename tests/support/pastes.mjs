// Filing pastes in a run of the test panel.
import assert from "node:assert/strict";
import { WITH_PANEL } from "./sandbox.mjs";

export const QUESTION = "What should a plumber send invoices with?";

export function startRun(box) {
  box.remove("run");
  box.accepts(["init", "--dir", "run", ...WITH_PANEL]);
}

export const filed = (box) =>
  box.has("run/captures.jsonl") ? box.readRecords("run/captures.jsonl") : [];

function command(box, content, flags) {
  startRun(box);
  const when = ["--at", "2024-03-04T09:00:00Z"];
  return [
    "capture",
    "--dir",
    "run",
    "--prompt",
    "buy-1",
    ...when,
    ...flags,
    box.write("paste", content),
  ];
}

/** The capture that `content` becomes in a new run. */
export function paste(box, content, flags = ["--surface", "gemini"]) {
  box.accepts(command(box, content, flags));
  return filed(box)[0];
}

export function refusesPaste(box, content, expected, flags = ["--surface", "gemini"]) {
  box.refuses(command(box, content, flags), { rule: "capture-unreadable", ...expected });
  assert.deepEqual(filed(box), []);
}

export const cited = ({ sources }) => sources.filter((it) => it.cited).map((it) => it.url);
export const retrieved = ({ sources }) => sources.filter((it) => !it.cited).map((it) => it.url);
export const limits = (capture) => capture.limitations.join("\n");
