// Measures the home page and a client's page, with 20 clients of 52 weekly cycles.
import fs from "node:fs";
import { parseArgs } from "node:util";
import * as bench from "./measure.mjs";
import { Random } from "./random.mjs";
import { cpuMilliseconds, serve } from "./workbench-run.mjs";

const CLIENTS = 20;
const WEEKS = 52;
const QUESTIONS = 45;
const ENGINES = ["ChatGPT", "Claude", "Gemini", "Grok", "Perplexity"];
const MOST_MILLISECONDS = 200;
const BRANDS = Array.from({ length: 11 }, (_, n) => ({
  id: `brand${n}`,
  name: `Brand${n}`,
  domain: `brand${n}.example`,
}));

const { values } = parseArgs({ options: { rounds: { type: "string" } } });
const rounds = Number(values.rounds ?? 21);
const inScratch = bench.scratchFolder();

function* rows() {
  const random = new Random(1);
  for (let week = 0; week < WEEKS; week++)
    for (let question = 0; question < QUESTIONS; question++)
      for (const engine of ENGINES) {
        const named = Array.from({ length: 4 }, () => random.pick(BRANDS));
        yield {
          date: new Date(Date.UTC(2025, 0, 6 + week * 7, 9, question)).toISOString(),
          engine,
          topic: `Topic ${question % 5}`,
          question: `Which invoicing tool suits trade ${question}?`,
          answer: named.map(({ name }) => `- **${name}** suits small teams.`).join("\n"),
          sources: named.map(({ domain }) => `https://${domain}/${question}`).join("\n"),
        };
      }
}

/** The copies share their files by hard links, since evidence is many small files. */
function makeClients() {
  const [subjects, history, first] = ["subjects.json", "rows.json", "clients/c0"].map(inScratch);
  fs.writeFileSync(subjects, JSON.stringify(BRANDS));
  fs.writeFileSync(history, JSON.stringify([...rows()]));
  const flags = ["--dir", first, "--subjects", subjects, "--method=api", "--cycle=week"];
  bench.runOrThrow([bench.GEOLOOP, "history", "import", history, ...flags]);
  for (let client = 1; client < CLIENTS; client++)
    bench.runOrThrow(["cp", "--archive", "--link", first, inScratch(`clients/c${client}`)]);
}

/** @typedef {Awaited<ReturnType<typeof serve>>} Workbench */

/**
 * Prints the median time, and the server's mean CPU time.
 * @param {Workbench} workbench
 * @param {string} name
 * @param {string} path
 * @param {number} count
 */
async function measure(workbench, name, path, count) {
  const times = [];
  const cpuBefore = cpuMilliseconds(workbench);
  for (let round = 0; round < count; round++) {
    const start = performance.now();
    await workbench.request(path);
    times.push(performance.now() - start);
  }
  const median = times.sort((a, b) => a - b)[Math.floor(count / 2)];
  const cpu = (cpuMilliseconds(workbench) - cpuBefore) / count;
  const figure = `${name}: ${median.toFixed(0)} ms, ${cpu.toFixed(0)} ms of CPU`;
  if (count === 1) console.log(figure);
  else bench.printTarget(figure, `under ${MOST_MILLISECONDS} ms`, median < MOST_MILLISECONDS);
}

/** @param {Workbench} workbench */
async function waitForFigures(workbench) {
  const start = performance.now();
  while ((await workbench.request("/")).includes("aria-busy"))
    await new Promise((resolve) => setTimeout(resolve, 3000));
  const [seconds, cpu] = [performance.now() - start, cpuMilliseconds(workbench)].map(
    (milliseconds) => (milliseconds / 1000).toFixed(0),
  );
  console.log(`Until every client has its figures: ${seconds} s, ${cpu} s of CPU`);
}

makeClients();
const cold = await serve(inScratch("clients"));
await measure(cold, "Home, with nothing cached", "/", 1);
await waitForFigures(cold);
cold.server.kill();

const workbench = await serve(inScratch("clients"));
await measure(workbench, "Home, after a restart", "/", 1);
const briefs =
  (await workbench.request("/")).match(/(?<=class="client-figures" href=")[^"]+/g) ?? [];
if (briefs.length !== CLIENTS) throw new Error(`Only ${briefs.length} clients have figures.`);
await measure(workbench, "A client's page, after a restart", briefs[0], 1);
await measure(workbench, "Home", "/", rounds);
await measure(workbench, "A client's page", briefs[0], rounds);
await measure(workbench, "The same, filtered", `${briefs[0]}?topic=Topic+1&since=2025-W20`, rounds);
workbench.server.kill();
