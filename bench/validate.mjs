// Measures `geoloop validate`, with every rule, beside Node and Ajv checking the schema alone.
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { GENERATED_PANEL } from "./generated-panel.mjs";
import { generateJournal } from "./generator.mjs";
import * as bench from "./measure.mjs";

const LEAST_RATIO = 8;
const MOST_MEGABYTES = 150;
const AJV = fileURLToPath(new URL("ajv-validate.mjs", import.meta.url));

const { values } = parseArgs({
  options: { records: { type: "string" }, rounds: { type: "string" } },
});
const records = Number(values.records ?? 100_000);
const rounds = Number(values.rounds ?? 5);

const [panel, schema, journal] = ["p.json", "s.json", "j.jsonl"].map(bench.scratchFolder());
/** @param {string[]} args */
const geoloop = (...args) => [bench.GEOLOOP, ...args, "--panel", panel];

fs.writeFileSync(panel, JSON.stringify(GENERATED_PANEL));
fs.writeFileSync(schema, bench.runOrThrow(geoloop("schema", "observation")).stdout);
bench.writeJournal(journal, generateJournal({ records }));
const size = Math.round(fs.statSync(journal).size / 1e6);
console.log(`${records} records, ${size} MB, median of ${rounds} rounds`);

const results = bench.measureSideBySide(
  {
    "Node and Ajv, schema alone": [process.execPath, AJV, schema, journal],
    "geoloop validate": geoloop("validate", "--input", journal),
    "geoloop validate --threads 1": geoloop("validate", "--input", journal, "--threads", "1"),
  },
  rounds,
);
bench.printResults(results);

const [ajv, { seconds, megabytes }] = results;
const ratio = ajv.seconds / seconds;
bench.printTarget(`${ratio.toFixed(1)} times as fast`, `${LEAST_RATIO}`, ratio >= LEAST_RATIO);
bench.printTarget(
  `${megabytes.toFixed(0)} MB at the peak`,
  `under ${MOST_MEGABYTES}`,
  megabytes < MOST_MEGABYTES,
);
