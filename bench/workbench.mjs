// Measures the workbench on a large run: how long a reviewer waits for each kind of request.
import fs from "node:fs";
import os from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import * as bench from "./measure.mjs";
import { Random } from "./random.mjs";
import { SUBJECTS, SURFACES, cpuMilliseconds, drawWord, makeRun, serve } from "./workbench-run.mjs";

/** In milliseconds. */
const TARGETS = {
  "the next review": 50,
  "a save": 50,
  "a search": 50,
  "the first visit, with no index": 2000,
  "an undo": 1000,
  "a page during an amendment": 200,
  "a save during an amendment": 200,
  "a page during a void": 200,
  "a save during a void": 200,
};

const { values } = parseArgs({
  options: { records: { type: "string" }, rounds: { type: "string" } },
});
const records = Number(values.records ?? 100_000);
const rounds = Number(values.rounds ?? 200);

const dir = bench.scratchFolder()("run");
const random = new Random(2);
/** @type {Record<string, number[]>} */
const times = {};
/** @type {Record<string, number>} */
const cpuTimes = {};

/**
 * Times a request, up to the last byte of its response.
 * @param {Parameters<typeof cpuMilliseconds>[0]} workbench
 * @param {string} name
 * @param {() => Promise<string>} ask
 */
async function timed(workbench, name, ask) {
  const cpuBefore = cpuMilliseconds(workbench);
  const start = performance.now();
  const text = await ask();
  (times[name] ??= []).push(performance.now() - start);
  cpuTimes[name] = (cpuTimes[name] ?? 0) + cpuMilliseconds(workbench) - cpuBefore;
  return text;
}

/** One to three words, each as likely as it is in the answers, so that many match them all. */
function makeSearch() {
  const q = Array.from({ length: random.between(1, 3) }, () => drawWord(random)).join(" ");
  return new URLSearchParams({ q });
}

function makeFilters() {
  const subjectId = random.pick(SUBJECTS).id;
  const surface = random.pick(SURFACES);
  return new URLSearchParams({ subjectId, surface, metric: "mention", part: "count" });
}

/**
 * @param {number[]} numbers
 * @param {number} share
 */
const percentile = (numbers, share) =>
  [...numbers].sort((a, b) => a - b)[Math.ceil(numbers.length * share) - 1];

/** @param {string} name */
const megabytes = (name) => (fs.statSync(`${dir}/${name}`).size / 1e6).toFixed(0);

makeRun(dir, { count: records, reviewed: records / 2 });
const first = await serve(dir);
await timed(first, "the first visit, with no index", () => first.navigate("/run/run/review"));
await timed(first, "the rest of the indexing", () => first.request("/run/run/review"));
first.server.kill();

const { server, request } = await serve(dir);
/**
 * @param {string} name
 * @param {string} path
 * @param {string[][]} [form]
 */
const visit = (name, path, form) =>
  timed({ server }, name, () => request(`/run/run/${path}`, form));
await visit("the first visit after a restart", "review");
const signed = [["reviewer", "Benchmark"]];
let id = "";

/**
 * @param {string} pageName
 * @param {string} saveName
 */
async function reviewNext(pageName, saveName) {
  const page = await visit(pageName, `review?after=${id}`);
  id = /id="labels"[^>]*\/review\/([^"]+)"/.exec(page)?.[1] ?? "";
  await visit(saveName, `review/${id}`, [...signed, ...SUBJECTS.map((it) => ["subject", it.id])]);
}

/**
 * Makes a correction, while another person reviews from its start to its end.
 * @param {string} name
 * @param {string} path
 * @param {string[][]} form
 */
async function correct(name, path, form) {
  const correcting = visit(name, path, [...signed, ...form]).then(() => true);
  while (!(await Promise.race([correcting, sleep(20, false)])))
    await reviewNext(`a page during ${name}`, `a save during ${name}`);
  await visit(`the review after ${name}`, "review");
}

for (let round = 0; round < rounds; round++) {
  await reviewNext("the next review", "a save");
  await visit("a search", `answers?${makeSearch()}`);
  await visit("the list behind a count", `answers?${makeFilters()}`);
}
await visit("an undo", `review/${id}`, [...signed, ["undo", "yes"]]);
await visit("the review after an undo", "review");

const record = `answer/c-0-0/${SUBJECTS[0].id}`;
const stamp = /name="stamp" value="(\w+)"/.exec(await request(`/run/run/${record}`))?.[1] ?? "";
const { id: subject } = SUBJECTS[0];
const change = Object.entries({
  reason: "A slip",
  stamp,
  subject,
  mentioned: subject,
  ordered: "no",
});
await correct("an amendment", record, change);
await correct("a void", "answer/c-0-2", [
  ["reason", "A slip"],
  ["void", "yes"],
]);
const memory = /VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${server.pid}/status`, "utf8"));
server.kill();

console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores, load ${os.loadavg()[0]}`);
console.log(
  `${records} captures (${megabytes("captures.jsonl")} MB), half of them reviewed for ` +
    `${SUBJECTS.length} subjects (${megabytes("observations.jsonl")} MB), ${rounds} rounds`,
);
console.log(
  `index.sqlite is ${megabytes("index.sqlite")} MB, and the server took ` +
    `${((Number(memory?.[1]) * 1024) / 1e6).toFixed(0)} MB of memory`,
);
console.log(`  ${"milliseconds".padEnd(34)}   median     95th  slowest mean CPU`);
for (const [name, all] of Object.entries(times)) {
  const figures = [0.5, 0.95, 1].map((share) => percentile(all, share));
  figures.push(cpuTimes[name] / all.length);
  console.log(`  ${name.padEnd(34)}${figures.map((it) => it.toFixed(1).padStart(9)).join("")}`);
}
for (const [name, most] of Object.entries(TARGETS)) {
  // A small run's correction may end before another page is asked for.
  if (!times[name]) continue;
  const isSlowest = name.includes("during");
  const figure = percentile(times[name], isSlowest ? 1 : 0.95);
  const rank = isSlowest ? " at the slowest" : " at the 95th percentile";
  const which = times[name].length > 1 ? rank : "";
  bench.printTarget(`${figure.toFixed(1)} ms for ${name}${which}`, `${most} ms`, figure <= most);
}
