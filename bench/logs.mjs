// Measures `geoloop traffic import` on access logs, beside `grep -c` for the crawlers' names.
import fs from "node:fs";
import { parseArgs } from "node:util";
import { GENERATED_PANEL } from "./generated-panel.mjs";
import * as bench from "./measure.mjs";

const MOST_TIMES_GREP = 3;
const MOST_MEGABYTES = 100;
const DAYS = 30;
const PAGES = 5000;
const BROWSERS = 3000;
const LINES_A_WRITE = 10_000;

const options = /** @type {const} */ ({ type: "string" });
const { values } = parseArgs({ options: { megabytes: options, rounds: options } });
const bytes = Number(values.megabytes ?? 1000) * 1e6;
const inScratch = bench.scratchFolder();
const PANEL = inScratch("panel.json");
fs.writeFileSync(PANEL, JSON.stringify(GENERATED_PANEL));
const SITE = GENERATED_PANEL.identitySubject.domain;
const TOKENS = fs
  .readFileSync(new URL("../data/crawlers.txt", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => /^\w/.test(line) && !line.includes("token-only"))
  .map((line) => line.split("|")[0].trim());

/**
 * A tenth of the requests are crawlers', and one in 200 comes from an assistant.
 * @param {number} n
 * @param {number} share how much of the log comes before it
 */
function requestOf(n, share) {
  const luck = (Math.imul(n, 2654435761) >>> 0) / 2 ** 32;
  const page = `/guides/invoicing-for-trade-${Math.floor(luck ** 3 * PAGES)}`;
  const isCrawler = n % 10 === 0;
  const product = isCrawler
    ? `(compatible; ${TOKENS[(n / 10) % TOKENS.length]}/1.0; +https://crawler.example/about)`
    : `(KHTML, like Gecko) Chrome/140.0.${n % BROWSERS}.0 Safari/537.36`;
  const isReferred = n % 200 === 1;
  return {
    isCrawler,
    at: new Date(Date.UTC(2026, 2, 1) + share * DAYS * 86_400_000),
    address: `198.51.100.${n % 250}`,
    target: isCrawler || isReferred || n % 3 === 0 ? page : `/assets/part-${n % 40}.js?v=${n % 7}`,
    status: n % 47 ? 200 : 404,
    referer: isCrawler ? "-" : isReferred ? "https://chatgpt.com/" : `https://${SITE}${page}`,
    agent: `Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 ${product}`,
  };
}

/** @type {Record<string, (request: ReturnType<typeof requestOf>) => string>} */
const FORMATS = {
  combined({ at, address, target, status, referer, agent }) {
    const [, day, month, year, time] = at.toUTCString().split(" ");
    const stamp = `[${day}/${month}/${year}:${time} +0000]`;
    return `${address} - - ${stamp} "GET ${target} HTTP/1.1" ${status} 5120 "${referer}" "${agent}"`;
  },
  caddy({ at, address, target, status, referer, agent }) {
    const headers = { "User-Agent": [agent], Referer: [referer], Accept: ["text/html,*/*;q=0.8"] };
    const asked = { proto: "HTTP/2.0", method: "GET", host: SITE, uri: target, headers };
    return JSON.stringify({
      level: "info",
      ts: at.getTime() / 1000,
      logger: "http.log.access",
      msg: "handled request",
      request: { remote_ip: address, remote_port: "50412", client_ip: address, ...asked },
      duration: 0.0012,
      size: 5120,
      status,
      resp_headers: { Server: ["Caddy"], "Content-Type": ["text/html; charset=utf-8"] },
    });
  },
  cloudflare: ({ at, address, target, status, referer, agent }) =>
    JSON.stringify({
      ClientIP: address,
      ClientRequestHost: SITE,
      ClientRequestMethod: "GET",
      ClientRequestReferer: referer,
      ClientRequestURI: target,
      ClientRequestUserAgent: agent,
      EdgeResponseStatus: status,
      EdgeStartTimestamp: at,
    }),
};

/**
 * Gives the number of the crawlers' requests.
 * @param {string} file
 * @param {string} format
 */
function writeLog(file, format) {
  const descriptor = fs.openSync(file, "w");
  let crawls = 0;
  for (let n = 0, written = 0; written < bytes;) {
    const requests = Array.from({ length: LINES_A_WRITE }, () => requestOf(n++, written / bytes));
    crawls += requests.filter(({ isCrawler }) => isCrawler).length;
    written += fs.writeSync(descriptor, requests.map(FORMATS[format]).join("\n") + "\n");
  }
  fs.fsyncSync(descriptor);
  fs.closeSync(descriptor);
  return crawls;
}

/** @param {string[]} command */
function measure(command) {
  const { stdout, stderr } = bench.runOrThrow(["time", "--format", "%U %S %M", ...command]);
  const [user, system, kibibytes] = String(stderr.trim().split("\n").at(-1)).split(" ").map(Number);
  return { stdout, seconds: user + system, megabytes: (kibibytes * 1024) / 1e6 };
}

/**
 * @param {string} log
 * @param {number} crawls
 */
function measureRound(log, crawls) {
  const client = inScratch("client");
  fs.rmSync(client, { recursive: true, force: true });
  bench.runOrThrow([bench.GEOLOOP, "init", "--dir", client, "--panel", PANEL]);
  bench.runOrThrow(bench.bareRead(log));
  const grep = measure(["env", "LC_ALL=C", "grep", "-c", "-E", TOKENS.join("|"), log]);
  const ours = measure([bench.GEOLOOP, "traffic", "import", log, "--dir", client]);
  const stored = fs.readFileSync(`${client}/traffic/imports.jsonl`, "utf8");
  const counted = [...stored.matchAll(/"requests":(\d+)/g)].reduce((sum, [, n]) => sum + +n, 0);
  if (counted !== crawls || Number(grep.stdout) !== crawls)
    throw new Error(`Of ${crawls} requests, geoloop counted ${counted} and grep ${grep.stdout}`);
  return [grep, ours];
}

for (const format of Object.keys(FORMATS)) {
  const log = inScratch("access.log");
  const crawls = writeLog(log, format);
  const rounds = Array.from({ length: Number(values.rounds ?? 3) }, () =>
    measureRound(log, crawls),
  );
  const [grep, ours] = ["grep -c", "geoloop traffic import"].map((name, column) =>
    bench.summarise(
      name,
      rounds.map((round) => round[column]),
    ),
  );
  console.log(`${bytes / 1e6} MB of ${format}, in CPU time`);
  bench.printResults([grep, ours]);
  const times = ours.seconds / grep.seconds;
  bench.printTarget(
    `${times.toFixed(2)} times grep`,
    `at most ${MOST_TIMES_GREP}`,
    times <= MOST_TIMES_GREP,
  );
  bench.printTarget(
    `${ours.megabytes.toFixed(0)} MB`,
    `under ${MOST_MEGABYTES} MB`,
    ours.megabytes < MOST_MEGABYTES,
  );
}
