// Runs geoloop under faults.c.
import path from "node:path";
import { assertStatus, GEOLOOP } from "./sandbox.mjs";

const FOLDER = path.join(path.dirname(GEOLOOP), "tests");

/** LD_PRELOAD cannot name a path with a space, but the search path can. */
export const PRELOAD = { LD_PRELOAD: "libfaults.so", LD_LIBRARY_PATH: FOLDER };

/** Options under which reading takes long on any machine. */
export const SLOW_DISK = { env: { ...PRELOAD, FAULT_KIND: "slow" } };

/** Variables under which the program's clock starts at `time`, and runs on from there. */
export const clockAt = (time) => ({
  ...PRELOAD,
  FAULT_CLOCK: `${Math.ceil((new Date(time).getTime() - Date.now()) / 1000)}`,
});

/** Variables under which time passes only as the program sleeps, or as `file` grows: a byte a ms. */
export const timerIn = (file) => ({ ...PRELOAD, FAULT_TIMER: file });

/** The file operations of an undisturbed run, each like "sync store/log.jsonl". */
export function traceOperations(box, args) {
  box.write("trace", "");
  box.exits(0, args, { env: { ...PRELOAD, FAULT_TRACE: box.path("trace") } });
  const lines = box.read("trace").split("\n").filter(Boolean);
  box.remove("trace");
  return lines.map((line) => line.replace(`${box.folder}/`, ""));
}

/** Options that spoil operation number `at`, from 1. */
export const faultAt = (kind, at) => ({ env: { ...PRELOAD, FAULT_KIND: kind, FAULT_AT: `${at}` } });

export function runWithFault(box, args, kind, at) {
  const result = box.spawn(GEOLOOP, [...args, "--json"], faultAt(kind, at));
  if (kind === "kill") assertStatus({ ...result, status: result.signal }, "SIGKILL");
  else if (result.status !== 0) assertStatus(result, 3);
  return result;
}
