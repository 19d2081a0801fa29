// Measures `geoloop history import`: an agency's five weeks, and how time and memory grow.
import fs from "node:fs";
import { parseArgs } from "node:util";
import * as bench from "./measure.mjs";

const FIVE_WEEKS = 3450;
const MOST_SECONDS = 5;
const MOST_GROWTH = 1.3;
const MOST_MEGABYTES = 300;
const ENGINES = ["ChatGPT", "Claude", "Gemini", "Grok", "Perplexity"];
const ADVICE = "It suits small teams, and its **price** is fair for what it does. ".repeat(30);

const { values } = parseArgs({ options: { records: { type: "string" } } });
const records = Number(values.records ?? 100_000);
const inScratch = bench.scratchFolder();
const subjects = Array.from({ length: 10 }, (_, n) => ({
  id: `brand${n}`,
  name: `Brand${n}`,
  domain: `brand${n}.example`,
}));
fs.writeFileSync(inScratch("subjects.json"), JSON.stringify(subjects));

/**
 * Five weeks, in which every question is asked three times of each engine. A tenth fail.
 * @param {number} n
 */
const row = (n) => ({
  date: new Date(Date.UTC(2026, 2, 2 + (n % 5) * 7) + n * 1000).toISOString(),
  engine: ENGINES[Math.floor(n / 5) % 5],
  question: `Which invoicing tool suits trade ${Math.floor(n / 75)}?`,
  answer: n % 11 ? `Try Brand${n % 10} [1], or number ${n} [2].\n\n${ADVICE}` : "",
  sources: [1, 2, 3].map((page) => `https://brand${n % 10}.example/${page}`).join("\n"),
});

/** @type {Record<string, {start: string, line: (n: number) => string, end: string}>} */
const FORMS = {
  csv: {
    start: `${Object.keys(row(0))}\n`,
    line: (n) => `${Object.values(row(n)).map((cell) => `"${cell}"`)}\n`,
    end: "",
  },
  json: { start: '{"results": [', line: (n) => (n ? "," : "") + JSON.stringify(row(n)), end: "]}" },
};

/**
 * @param {number} count
 * @param {string} form
 * @param {string} cycle
 */
function measure(count, form, cycle) {
  const [file, client] = [inScratch(`export.${form}`), inScratch("client")];
  const descriptor = fs.openSync(file, "w");
  fs.writeFileSync(descriptor, FORMS[form].start);
  for (let n = 0; n < count; n++) fs.writeFileSync(descriptor, FORMS[form].line(n));
  fs.writeFileSync(descriptor, FORMS[form].end);
  fs.closeSync(descriptor);
  const flags = ["--subjects", inScratch("subjects.json"), "--method=api", `--cycle=${cycle}`];
  const command = [bench.GEOLOOP, "history", "import", file, "--dir", client, ...flags, "--json"];
  const { stdout, stderr } = bench.runOrThrow(["time", "--format", "%e %U %S %M", ...command]);
  if (JSON.parse(stdout).filed !== count) throw new Error(`Not every row was filed: ${stdout}`);
  const [seconds, user, system, kibibytes] = stderr.trim().split(" ").map(Number);
  const figures = { seconds, cpu: user + system, megabytes: (kibibytes * 1024) / 1e6 };
  console.log(
    `${count} rows of ${form}, by ${cycle}: ${seconds} s, ${figures.cpu.toFixed(2)} s of CPU, ${figures.megabytes.toFixed(0)} MB`,
  );
  fs.rmSync(client, { recursive: true });
  return figures;
}

const small = measure(FIVE_WEEKS, "json", "week");
const tenth = measure(Math.round(records / 10), "csv", "month");
const large = [measure(records, "csv", "month"), measure(records, "json", "week")];
const growth = large[0].cpu / tenth.cpu / 10;
const megabytes = Math.max(...large.map((figures) => figures.megabytes));
bench.printTarget(`${small.seconds} s`, `under ${MOST_SECONDS} s`, small.seconds < MOST_SECONDS);
bench.printTarget(
  `CPU time for a row, with ten times as many: ${growth.toFixed(2)} times`,
  `under ${MOST_GROWTH}`,
  growth < MOST_GROWTH,
);
bench.printTarget(
  `${megabytes.toFixed(0)} MB`,
  `under ${MOST_MEGABYTES} MB`,
  megabytes < MOST_MEGABYTES,
);
