// Measures `geoloop collect` against a loopback server, beside the time that waiting alone takes.
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { parseArgs, promisify } from "node:util";
import * as bench from "./measure.mjs";

const [QUESTIONS, SESSIONS, CONCURRENCY, DELAY_MS] = [60, 12, 32, 200];
const ATTEMPTS = QUESTIONS * SESSIONS;
const IDEAL_SECONDS = ((ATTEMPTS / CONCURRENCY) * DELAY_MS) / 1000;
const MOST_RATIO = 1.3;
const MOST_MEGABYTES = 100;

/** A reply in OpenAI's form, of a real one's size: ten cited paragraphs and thirty sources. */
function makeReply() {
  const sources = Array.from({ length: 30 }, (_, i) => ({
    type: "url",
    url: `https://site${i}.example/guides/choosing-a-tool`,
  }));
  let text = "";
  const annotations = sources.slice(0, 10).map(({ url }) => {
    text += "\n\n" + "Brindle suits a small firm that sends few invoices. ".repeat(8);
    const start = text.length;
    text += `([${new URL(url).host}](${url}))`;
    return {
      type: "url_citation",
      url,
      title: "A guide",
      start_index: start,
      end_index: text.length,
    };
  });
  const output = [
    { type: "web_search_call", action: { type: "search", query: "invoicing", sources } },
    { type: "message", content: [{ type: "output_text", text, annotations }] },
  ];
  return { object: "response", status: "completed", model: "house-1", output };
}

/**
 * Makes a run in `dir`, and collects it whole.
 * @param {string} dir
 * @param {string} panel
 * @param {string} baseUrl
 */
async function collectOnce(dir, panel, baseUrl) {
  /** @param {string} words */
  const geoloop = (words) => [bench.GEOLOOP, ...words.split(" "), "--dir", dir];
  bench.runOrThrow([...geoloop("init"), "--panel", panel]);
  bench.runOrThrow(
    geoloop(`engine add openai --model house-1 --base-url ${baseUrl} --concurrency ${CONCURRENCY}`),
  );
  bench.runOrThrow(geoloop(`plan --sessions ${SESSIONS} --days 1`));
  const env = { PATH: process.env.PATH, OPENAI_API_KEY: "bench-key-0000" };
  const start = performance.now();
  const { stdout, stderr } = await promisify(execFile)(
    "time",
    bench.timed(geoloop("collect --json")),
    { env },
  );
  const figures = bench.figuresSince(start, stderr);
  if (JSON.parse(stdout).engines[0].answered !== ATTEMPTS) throw new Error(stdout);
  return figures;
}

const { values } = parseArgs({ options: { rounds: { type: "string" } } });
const rounds = Number(values.rounds ?? 5);

const reply = makeReply();
const server = http.createServer((request, response) => {
  request.resume();
  setTimeout(() => response.end(JSON.stringify({ id: randomUUID(), ...reply })), DELAY_MS);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

const scratch = bench.scratchFolder();
const prompts = Array.from({ length: QUESTIONS }, (_, i) => ({
  id: `q${i}`,
  text: `Which invoicing tool suits a firm of ${i + 2}?`,
  cohort: "firms",
  intent: "commercial",
  language: "en",
  market: "GB",
  subjectKind: "tool",
}));
fs.writeFileSync(
  scratch("panel.json"),
  JSON.stringify({ version: "bench.v1", sample: true, prompts }),
);
console.log(
  `${ATTEMPTS} attempts, ${CONCURRENCY} at once, ${DELAY_MS} ms each, median of ${rounds} rounds`,
);

const measured = [];
for (let round = 0; round < rounds; round++)
  measured.push(
    await collectOnce(scratch(`run${round}`), scratch("panel.json"), `http://127.0.0.1:${port}/v1`),
  );
server.close();

const result = bench.summarise("geoloop collect", measured);
const ratio = result.seconds / IDEAL_SECONDS;
bench.printResults([result]);
bench.printTarget(
  `${ratio.toFixed(2)} times the ideal ${IDEAL_SECONDS} s`,
  `at most ${MOST_RATIO}`,
  ratio <= MOST_RATIO,
);
bench.printTarget(
  `${result.megabytes.toFixed(0)} MB at the peak`,
  `under ${MOST_MEGABYTES}`,
  result.megabytes < MOST_MEGABYTES,
);
