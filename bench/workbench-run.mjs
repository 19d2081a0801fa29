// A large run for the workbench: captures of invented answers, some of them reviewed.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import readline from "node:readline";
import { GENERATED_PANEL } from "./generated-panel.mjs";
import * as bench from "./measure.mjs";
import { Random } from "./random.mjs";

export const SUBJECTS = ["Marlowick", "Tessary", "Onvelle", "Quillon", "Bredan"].map((name) => ({
  id: name.toLowerCase(),
  name,
  kind: GENERATED_PANEL.prompts[0].subjectKind,
  domain: `${name.toLowerCase()}.example`,
}));
export const SURFACES = ["chatgpt_search", "perplexity", "gemini"];

/** What Linux counts a process's CPU time in. */
const TICK_MILLISECONDS = 10;
const COMMON = "the a and for with of to is it that booking tool small team price best".split(" ");
const SYLLABLES = "ba ké lo mi nu pra sœ ti vo wen zar dus".split(" ");
const PROMPTS = GENERATED_PANEL.prompts.filter(({ intent }) => intent !== "identity");
const NO_LOCALE = { country: null, language: null, device: null };

/** @param {number} rank */
const spell = (rank) =>
  [...rank.toString(SYLLABLES.length)].map((digit) => SYLLABLES[parseInt(digit, 36)]).join("");

/** From the commonest, which are in every answer, to the rarest. */
export const WORDS = [...COMMON, ...Array.from({ length: 20_000 }, (_, rank) => spell(rank + 12))];

/**
 * A word's frequency is inverse to its rank, as in a language.
 * @param {Random} random
 */
export const drawWord = (random) =>
  WORDS[Math.floor(WORDS.length ** (random.between(0, 999_999) / 1e6)) - 1];

/**
 * @param {Random} random
 * @param {number} number
 * @param {number} month
 */
function makeCapture(random, number, month) {
  const named = Array.from({ length: 4 }, () => random.pick(SUBJECTS));
  const sentence = () => Array.from({ length: 20 }, () => drawWord(random)).join(" ") + ".";
  const items = named.map(({ name }) => `- **${name}**: ${sentence()} ${sentence()} ${sentence()}`);
  return {
    id: `c-${month}-${number}`,
    sessionId: `s-${month}-${number}`,
    sessionNumber: number + 1,
    sessionContext: "fresh_logged_out",
    promptId: random.pick(PROMPTS).id,
    observedAt: new Date(Date.UTC(2024, month, 8) + number * 20_000).toISOString(),
    surface: random.pick(SURFACES),
    model: "not_disclosed",
    collectionMethod: "public_interface",
    locationMethod: "unavailable",
    sample: true,
    source: { adapter: "markdown", requestId: null },
    context: { requested: NO_LOCALE, confirmed: NO_LOCALE },
    outcome: "answered",
    reason: null,
    text: `${sentence()}\n\n${items.join("\n")}\n\nI recommend ${named[0].name}.`,
    searched: null,
    searchQueries: null,
    sources: named.map(({ name, domain }, index) => {
      const url = `https://${domain}/page-${index}`;
      return { id: `s${index + 1}`, url, host: domain, title: name, passage: null, cited: true };
    }),
    claims: [],
    organic: null,
    coverage: null,
    evidenceRefs: [`evidence/${number}.md`],
    limitations: [],
    provider: null,
  };
}

/**
 * @param {ReturnType<typeof makeCapture>} capture
 * @param {(typeof SUBJECTS)[number]} subject
 */
function observe(capture, subject) {
  const { sessionId, promptId, observedAt, surface, model, text, evidenceRefs } = capture;
  const { sessionContext, collectionMethod, locationMethod } = capture;
  const prompt = PROMPTS.find(({ id }) => id === promptId) ?? PROMPTS[0];
  const sourceUrls = capture.sources.map(({ url }) => url);
  return {
    id: `${capture.id}/${subject.id}`,
    sampleId: `${sessionId}/${promptId}/${subject.id}`,
    ...{ sessionId, promptId, observedAt, surface, model, evidenceRefs, subject, sourceUrls },
    ...{ sessionContext, collectionMethod, locationMethod, observedCountry: null },
    ...{ promptText: prompt.text, language: prompt.language, market: prompt.market },
    panelVersion: GENERATED_PANEL.version,
    status: "valid",
    errorReason: null,
    overviewPresent: null,
    rawResponse: text,
    classification: {
      mentioned: text.includes(subject.name),
      recommended: text.endsWith(`${subject.name}.`),
      citationUrls: sourceUrls.filter((url) => url.includes(subject.domain)),
      identityCorrect: null,
    },
    reviewedBy: "Benchmark",
    reviewedAt: observedAt,
  };
}

/**
 * @param {number} count
 * @param {number} month
 */
function* captures(count, month) {
  const random = new Random(1 + month);
  for (let number = 0; number < count; number++) yield makeCapture(random, number, month);
}

/** @param {ReturnType<typeof captures>} reviewed */
function* observations(reviewed) {
  for (const capture of reviewed) yield* SUBJECTS.map((each) => observe(capture, each));
}

/**
 * @param {string} dir
 * @param {{ count: number, reviewed: number, month?: number, previous?: string }} options
 */
export function makeRun(dir, { count, reviewed, month = 0, previous }) {
  const start = previous ? ["--from", previous] : ["--panel", "-"];
  bench.runOrThrow(
    [bench.GEOLOOP, "init", "--dir", dir, ...start],
    JSON.stringify(GENERATED_PANEL),
  );
  fs.writeFileSync(`${dir}/subjects.json`, JSON.stringify(SUBJECTS));
  bench.writeJournal(`${dir}/captures.jsonl`, captures(count, month));
  bench.writeJournal(`${dir}/observations.jsonl`, observations(captures(reviewed, month)));
}

/**
 * Starts the workbench, and gives a way to ask it for a page.
 * @param {string} dir
 */
export async function serve(dir) {
  const server = spawn(bench.GEOLOOP, ["serve", "--dir", dir, "--port", "0"]);
  process.on("exit", () => server.kill());
  const [address] = await once(readline.createInterface({ input: server.stdout }), "line");
  const { origin, port, searchParams } = new URL(address);
  const headers = { origin, cookie: `geoloop-token-${port}=${searchParams.get("token")}` };
  /**
   * @param {string} path
   * @param {string[][]} [form]
   */
  async function request(path, form) {
    const post = form && { method: "POST", body: new URLSearchParams(form) };
    const response = await fetch(origin + path, { headers, redirect: "manual", ...post });
    const text = await response.text();
    if (response.status !== (form ? 303 : 200)) throw new Error(`${path}: ${text}`);
    return text;
  }
  /**
   * Loads a page as a browser does, by way of any progress page.
   * @param {string} path
   */
  async function navigate(path) {
    const sent = { ...headers, "sec-fetch-mode": "navigate" };
    const [response] = await once(http.get(origin + path, { headers: sent }), "response");
    const text = Buffer.concat(await response.toArray()).toString();
    if (response.statusCode === 200) return text;
    if (response.statusCode !== 303) throw new Error(`${path}: ${text}`);
    return request(response.headers.location);
  }
  return { server, request, navigate };
}

/** @param {{ server: { pid?: number } }} workbench */
export function cpuMilliseconds({ server }) {
  const fields = fs.readFileSync(`/proc/${server.pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) * TICK_MILLISECONDS;
}
