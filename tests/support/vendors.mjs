// A run in which a vendor's replies are filed, and its requests planned or sent to loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { PANEL } from "./fixtures.mjs";
import { GEOLOOP, SANITIZER_ENV } from "./sandbox.mjs";
import { inTurn, startServiceServer } from "./service-server.mjs";
import { KEYS } from "./services.mjs";

export const PROMPT = PANEL.prompts[0];
const IN_RUN = ["--dir", "run"];

/** Starts a new run whose one question is PROMPT, with `changes`. */
export function startRun(box, changes) {
  const panel = { ...PANEL, prompts: [{ ...PROMPT, ...changes }] };
  box.remove("run");
  box.accepts(["init", ...IN_RUN, "--panel", box.write("panel.json", panel)]);
  return panel;
}

export const filing = (box, reply, ...flags) => [
  ...["capture", ...IN_RUN, "--prompt", PROMPT.id, ...flags],
  box.write("reply.json", reply),
];

/** Files a saved reply in a new run, and gives its capture. */
export function file(box, reply, ...flags) {
  startRun(box);
  box.accepts(filing(box, reply, ...flags));
  return box.readRecords("run/captures.jsonl")[0];
}

export const adding = (...flags) => ["engine", "add", ...flags, ...IN_RUN];

/** The first request that an engine would send. */
export function plannedRequest(box, ...flags) {
  box.accepts(adding(...flags));
  return box.accepts(["collect", "--dry-run", ...IN_RUN]).requests[0];
}

/** Collects for as many requests as there are acts, from a server that performs them in turn. */
export async function exchange(box, [adapter, ...flags], ...acts) {
  const server = await startServiceServer(startRun(box));
  try {
    server.script = inTurn(...acts);
    box.accepts(
      adding(adapter, "--base-url", server.baseUrl(adapter), "--concurrency", "1", ...flags),
    );
    const args = ["collect", ...IN_RUN, "--max-requests", `${acts.length}`, "--json"];
    const env = { ...SANITIZER_ENV, ...KEYS };
    const child = spawn(GEOLOOP, args, { cwd: box.folder, env, stdio: ["ignore", "pipe", 2] });
    const [output, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
    assert.ok(status === 0 || status === 3, `collect gave ${status}: ${output}`);
    assert.deepEqual(server.complaints, []);
    const captures = box.readRecords("run/captures.jsonl");
    return { captures, requests: server.requests, account: JSON.parse(output).engines[0] };
  } finally {
    server.close();
  }
}

export const hosts = (list) => list.map(({ host }) => host);
export const limited = (capture, pattern) => capture.limitations.some((it) => pattern.test(it));
