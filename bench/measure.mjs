// What every benchmark needs: generated files, timed commands and a table of results.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{ name: string, seconds: number, megabytes: number }} Result */

export const GEOLOOP =
  process.env.GEOLOOP ?? fileURLToPath(new URL("../build/geoloop", import.meta.url));

/** Makes a folder that is removed at exit, and returns a function that names files in it. */
export function scratchFolder() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "geoloop-bench-"));
  process.on("exit", () => fs.rmSync(folder, { recursive: true }));
  return (/** @type {string} */ name) => path.join(folder, name);
}

/**
 * @param {string} file
 * @param {Iterable<object>} records
 */
export function writeJournal(file, records) {
  const descriptor = fs.openSync(file, "w");
  for (const record of records) fs.writeFileSync(descriptor, JSON.stringify(record) + "\n");
  // Otherwise the kernel would be writing the file out during the first rounds.
  fs.fsyncSync(descriptor);
  fs.closeSync(descriptor);
}

/**
 * @param {string[]} command
 * @param {string} [input]
 */
export function runOrThrow([program, ...args], input) {
  const result = spawnSync(program, args, { encoding: "utf8", input });
  if (result.status !== 0) throw result.error ?? new Error(`${program}: ${result.stderr}`);
  return result;
}

/**
 * The arguments with which `time` runs a command for figuresSince.
 * @param {string[]} command
 */
export const timed = (command) => ["--format", "%M", ...command];

/**
 * @param {number} start
 * @param {string} stderr
 */
export function figuresSince(start, stderr) {
  const seconds = (performance.now() - start) / 1000;
  return { seconds, megabytes: (Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6 };
}

/** @param {string} file */
export const bareRead = (file) => ["dd", `if=${file}`, "of=/dev/null", "bs=256k"];

/** @param {string[]} command */
function measureOnce(command) {
  const start = performance.now();
  return figuresSince(start, runOrThrow(["time", ...timed(command)]).stderr);
}

/** @param {number[]} numbers */
const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];

/**
 * @param {string} name
 * @param {{ seconds: number, megabytes: number }[]} rounds
 * @returns {Result}
 */
export const summarise = (name, rounds) => ({
  name,
  seconds: median(rounds.map(({ seconds }) => seconds)),
  megabytes: Math.max(...rounds.map(({ megabytes }) => megabytes)),
});

/**
 * Gives each command's median time and highest peak memory. The commands take turns, so that
 * other load on the machine falls on all alike.
 * @param {Record<string, string[]>} commands
 * @param {number} rounds
 * @param {{ output?: string, inputs?: string[] }} files before each command, what the last one
 *   made is removed, and the inputs are read once, since the kernel may have dropped them
 * @returns {Result[]}
 */
export function measureSideBySide(commands, rounds, { output, inputs = [] } = {}) {
  const table = Array.from({ length: rounds }, () =>
    Object.values(commands).map((command) => {
      if (output) fs.rmSync(output, { recursive: true, force: true });
      for (const input of inputs) runOrThrow(bareRead(input));
      return measureOnce(command);
    }),
  );
  return Object.keys(commands).map((name, column) =>
    summarise(
      name,
      table.map((round) => round[column]),
    ),
  );
}

/** @param {Result[]} results */
export function printResults(results) {
  console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores, Node ${process.version}`);
  for (const { name, seconds, megabytes } of results) {
    const figures = `${seconds.toFixed(3).padStart(8)} s ${megabytes.toFixed(0).padStart(6)} MB`;
    console.log(`  ${name.padEnd(32)}${figures}`);
  }
}

/**
 * @param {string} figure
 * @param {string} target
 * @param {boolean} met
 */
export function printTarget(figure, target, met) {
  console.log(`${figure} (target: ${target}): ${met ? "met" : "MISSED"}`);
  if (!met) process.exitCode = 1;
}
