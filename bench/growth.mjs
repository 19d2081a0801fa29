// Measures how processor time grows when an input is ten times as large in one way. Linear work
// takes up to 10 times as long, and quadratic work 100 times. Words select the cases to run.
import fs from "node:fs";
import { parseArgs } from "node:util";
import { CASES } from "./growth-cases.mjs";
import * as bench from "./measure.mjs";

const LARGER = 10;
const MOST_GROWTH = 20;

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string" } },
  allowPositionals: true,
});
const rounds = Number(values.rounds ?? 3);
const folder = bench.scratchFolder()("case-");

/**
 * @param {import("./growth-cases.mjs").Prepare} prepare
 * @param {number} size
 */
function processorSeconds(prepare, size) {
  process.chdir(fs.mkdtempSync(folder));
  const script = 'TIMEFORMAT="%3U %3S"; time "$@" >/dev/null';
  const { stderr } = bench.runOrThrow(["bash", "-c", script, "-", bench.GEOLOOP, ...prepare(size)]);
  const [user, system] = stderr.trim().split(/\s/).slice(-2).map(Number);
  return user + system;
}

for (const [name, [size, prepare]] of Object.entries(CASES)) {
  if (!positionals.every((word) => name.includes(word))) continue;
  const [small, large] = [size, size * LARGER].map((each) =>
    Math.min(...Array.from({ length: rounds }, () => processorSeconds(prepare, each))),
  );
  bench.printTarget(
    `${size * LARGER} ${name}: ${large.toFixed(2)} s, ${(large / small).toFixed(1)} times a tenth`,
    `under ${MOST_GROWTH}`,
    large / small < MOST_GROWTH,
  );
}
