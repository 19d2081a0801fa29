// Measures geoloop on large journals: beside DuckDB, Node with Ajv and a bare read; at ten times the
// size; and on an agency's year of runs. Words choose among "validate", "reports", "million", "growth"
// and "agency". With --from, the first three read a folder's own journals and panel.
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { measureAgency } from "./agency-year.mjs";
import { assertSameCounts, QUERY } from "./duckdb.mjs";
import { GENERATED_PANEL } from "./generated-panel.mjs";
import { generateJournal } from "./generator.mjs";
import * as bench from "./measure.mjs";

const AJV = fileURLToPath(new URL("ajv-validate.mjs", import.meta.url));
const GENERATOR = "bench/generator.mjs";
const JOURNAL = "observations.jsonl";
const LATER = "after.jsonl";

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

/** @param {string[]} names */
function linkGiven(names) {
  for (const name of ["panel.json", ...names]) {
    fs.rmSync(name, { force: true });
    fs.symlinkSync(`${from}/${name}`, name);
  }
}

/** Journals differ in how hard they are, so a figure means little without its input. */
function prepareJournal() {
  if (from) linkGiven([JOURNAL]);
  else generate(records, [JOURNAL]);
  const input = from ? `The journal in ${from}` : `${records} records from ${GENERATOR}`;
  const megabytes = Math.round(fs.statSync(JOURNAL).size / 1e6);
  console.log(`${input}, ${megabytes} MB, median of ${rounds} rounds`);
}

function measureValidate() {
  fs.writeFileSync("schema.json", bench.runOrThrow(geoloop("schema", "observation")).stdout);
  const commands = {
    "a bare read": bench.bareRead(JOURNAL),
    "Node and Ajv, schema alone": [process.execPath, AJV, "schema.json", JOURNAL],
    "geoloop validate": geoloop("validate", "--input", JOURNAL),
  };
  const results = bench.measureSideBySide(commands, rounds);
  bench.printResults(results);
  const ahead = results[1].seconds / results[2].seconds;
  bench.printTarget(`validate is ${ahead.toFixed(1)} times as fast as Ajv`, "8", ahead >= 8);
}

function measureReports() {
  const commands = {
    "DuckDB, summary counts alone": QUERY,
    "geoloop report --format html": report("html"),
    "geoloop report --format json": report("json"),
  };
  const results = bench.measureSideBySide(commands, rounds, { output: "out" });
  bench.printResults(results);
  const [, html, json] = results.map(({ seconds }) => seconds / results[0].seconds);
  bench.printTarget(`JSON takes ${json.toFixed(2)} of DuckDB's time`, "0.9", json <= 0.9);
  bench.printTarget(`HTML takes ${html.toFixed(2)} of DuckDB's time`, "2.5", html <= 2.5);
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
    console.log(`\n${count} records from ${GENERATOR}, median of ${turns} rounds`);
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

/** @param {bench.Result} result */
function holdToMemory({ name, megabytes }) {
  bench.printTarget(`${name} takes ${megabytes.toFixed(0)} MB`, "300", megabytes <= 300);
}

const JSON_REPORT = { "report --format json": report("json") };
const PAGES = {
  "report --format html": report("html"),
  compare: geoloop("compare", "--before", JOURNAL, "--after", LATER, "--out", "out"),
};
const OTHERS = {
  ...PAGES,
  import: geoloop("import", "--input", JOURNAL, "--log", "out/log.jsonl"),
};

function measureMillion() {
  if (from) linkGiven([JOURNAL, LATER]);
  else {
    measureGrowth(JSON_REPORT, [JOURNAL], 7);
    bench.writeJournal(LATER, generateJournal({ records: records * 10, cycle: 1 }));
  }
  console.log(`\nPeak memory on ${from ? `the journals in ${from}` : "two such journals"}`);
  bench.measureSideBySide({ ...JSON_REPORT, ...PAGES }, 1, { output: "out" }).forEach(holdToMemory);
}

const inScratch = bench.scratchFolder();
process.chdir(inScratch("."));
if (wants("validate") || wants("reports")) prepareJournal();
if (wants("validate")) measureValidate();
if (wants("reports")) measureReports();
if (wants("million")) measureMillion();
if (wants("growth")) measureGrowth(OTHERS, [JOURNAL, LATER], 3).forEach(holdToMemory);
if (wants("agency")) await measureAgency(inScratch("agency"));
