// Measures geoloop on large journals: beside DuckDB, Node with Ajv and a bare read; at ten times the
// size; and on an agency's year of runs. Words choose among "rivals", "million", "growth" and "agency".
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { measureAgency } from "./agency-year.mjs";
import { assertSameCounts, QUERY } from "./duckdb.mjs";
import { GENERATED_PANEL } from "./generated-panel.mjs";
import { generateJournal } from "./generator.mjs";
import * as bench from "./measure.mjs";

const AJV = fileURLToPath(new URL("ajv-validate.mjs", import.meta.url));
const JOURNAL = "observations.jsonl";

const { values, positionals } = parseArgs({
  options: { records: { type: "string" }, rounds: { type: "string" }, from: { type: "string" } },
  allowPositionals: true,
});
const records = Number(values.records ?? 100_000);
const rounds = Number(values.rounds ?? 11);
const from = values.from && fs.realpathSync(values.from);
const wants = (/** @type {string} */ part) => !positionals.length || positionals.includes(part);

/** @param {string[]} args */
const geoloop = (...args) => [bench.GEOLOOP, ...args, "--panel", "panel.json"];
const report = (/** @type {string} */ format) =>
  geoloop("report", "--input", JOURNAL, "--format", format, "--out", "out");

/**
 * @param {number} count
 * @param {string[]} names a journal for each cycle
 */
function generate(count, names) {
  for (const name of ["panel.json", ...names]) fs.rmSync(name, { force: true });
  fs.writeFileSync("panel.json", JSON.stringify(GENERATED_PANEL));
  names.forEach((name, cycle) =>
    bench.writeJournal(name, generateJournal({ records: count, cycle })),
  );
}

function measureRivals() {
  if (from) for (const name of ["panel.json", JOURNAL]) fs.symlinkSync(`${from}/${name}`, name);
  else generate(records, [JOURNAL]);
  fs.writeFileSync("schema.json", bench.runOrThrow(geoloop("schema", "observation")).stdout);
  console.log(`${Math.round(fs.statSync(JOURNAL).size / 1e6)} MB, median of ${rounds} rounds`);
  const commands = {
    "a bare read": bench.bareRead(JOURNAL),
    "Node and Ajv, schema alone": [process.execPath, AJV, "schema.json", JOURNAL],
    "geoloop validate": geoloop("validate", "--input", JOURNAL),
    "DuckDB, summary counts alone": QUERY,
    "geoloop report --format json": report("json"),
  };
  const results = bench.measureSideBySide(commands, rounds, { output: "out" });
  bench.printResults(results);
  const [, ajv, validate, duckdb, ours] = results;
  const [ahead, share] = [ajv.seconds / validate.seconds, ours.seconds / duckdb.seconds];
  bench.printTarget(`validate is ${ahead.toFixed(1)} times as fast as Ajv`, "8", ahead >= 8);
  bench.printTarget(`report takes ${share.toFixed(2)} of DuckDB's time`, "1", share <= 1);
  const { summary } = JSON.parse(fs.readFileSync("out/report.json", "utf8"));
  console.log(`${assertSameCounts(summary)} values of ${summary.length} rows equal DuckDB's`);
}

/**
 * @param {Record<string, string[]>} commands
 * @param {string[]} inputs
 * @param {number} turns
 */
function measureGrowth(commands, inputs, turns) {
  const [small, large] = [records, records * 10].map((count) => {
    generate(count, inputs);
    console.log(`\n${count} records, median of ${turns} rounds`);
    const results = bench.measureSideBySide(commands, turns, { output: "out", inputs });
    bench.printResults(results);
    return results;
  });
  large.forEach(({ name, seconds }, i) => {
    const growth = seconds / small[i].seconds;
    bench.printTarget(`${name} takes ${growth.toFixed(1)} times as long`, "11", growth <= 11);
  });
  return large;
}

function measureMillion() {
  const [{ megabytes }] = measureGrowth({ "report --format json": report("json") }, [JOURNAL], 7);
  bench.printTarget(`it takes ${megabytes.toFixed(0)} MB`, "300", megabytes <= 300);
}

const OTHERS = {
  "report --format html": report("html"),
  compare: geoloop("compare", "--before", JOURNAL, "--after", "after.jsonl", "--out", "out"),
  import: geoloop("import", "--input", JOURNAL, "--log", "out/log.jsonl"),
};

const inScratch = bench.scratchFolder();
process.chdir(inScratch("."));
if (wants("rivals")) measureRivals();
if (wants("million")) measureMillion();
if (wants("growth")) measureGrowth(OTHERS, [JOURNAL, "after.jsonl"], 3);
if (wants("agency")) await measureAgency(inScratch("agency"));
