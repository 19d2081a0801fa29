// Access logs, as `traffic import` counts them.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { assertHas } from "../../support/expect.mjs";
import { assertShows, findProblem, scenario, WITH_PANEL } from "../../support/sandbox.mjs";

const IN_RUN = ["--dir", "run"];
const STORE = "run/traffic/imports.jsonl";
const VISITOR = "203.0.113.77";
const BROWSER = "Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox/140.0";
const GPTBOT = "Mozilla/5.0 (compatible; GPTBot/1.2; +https://openai.com/gptbot)";
const CHATGPT = "https://chatgpt.com/";

function line(changes) {
  const { before = `${VISITOR} - -`, time = "02/Mar/2026:10:00:00 +0000", after = "" } = changes;
  const { method = "GET", target = "/", status = 200, referer = "-", agent = BROWSER } = changes;
  return `${before} [${time}] "${method} ${target} HTTP/1.1" ${status} 512 "${referer}" "${agent}"${after}\n`;
}

const start = (box) => box.accepts(["init", ...IN_RUN, ...WITH_PANEL]);
const importing = (box, name, content) => [
  "traffic",
  "import",
  box.write(name, content),
  ...IN_RUN,
];
const rowsOf = (box, list) => box.readRecords(STORE).flatMap((record) => record[list] ?? []);
const crawls = (box) =>
  rowsOf(box, "crawls").map((r) => `${r.day} ${r.crawler} ${r.page} ${r.status} ${r.requests}`);
const referrals = (box) =>
  rowsOf(box, "referrals").map((r) => `${r.assistant} ${r.page} ${r.sessions}`);

const CRAWLED = [
  line({ agent: GPTBOT, target: "/plans?token=secret" }),
  line({ agent: GPTBOT, target: "/plans;jsessionid=secret", after: ` "${VISITOR}" rt=0.1\r` }),
  line({ agent: GPTBOT, target: "/plans", before: `www.brindle.example:443 2001:db8::7 - -` }),
  line({ agent: GPTBOT, target: "/plans", before: `web[12]: ${VISITOR}, 10.0.0.1 - a.name` }),
  line({ agent: GPTBOT, target: "/plans", before: "visitor.isp.example - -" }),
  line({ agent: GPTBOT, target: "https://brindle.example/plans?secret", referer: CHATGPT }),
  line({ agent: GPTBOT, target: "/plans", time: "03/Mar/2026:00:30:00 +0100", status: 403 }),
  line({ agent: GPTBOT, target: "/plans", time: "2026-03-03T08:00:00+00:00" }),
  line({ agent: 'a \\"b\\" bingbot/2.0', target: "/caf\\xc3\\xa9" }),
  line({ agent: "Claude-User (cli)", before: `${VISITOR} blog.brindle.example -` }),
  line({ agent: "CCBot/2.0", target: "/q&a" }),
  line({ agent: "CCBot/2.0", target: "/plans&email=secret" }),
  line({ status: 101, time: "01/Mar/2026:10:00:00 +0000" }),
  line({ agent: "Googlebot-Image/1.0" }),
  line({ target: "/about-GPTBot", referer: "https://blog.example/ClaudeBot" }),
];
const REFERRED = [
  line({ referer: CHATGPT, target: "/plans?utm_source=chatgpt.com&email=secret" }),
  line({ target: "/plans?a=1&utm_source=chatgpt", status: 304 }),
  line({ referer: "https://www.perplexity.ai/search/secret", target: "/gone", status: 404 }),
  line({ referer: CHATGPT, target: "/old", status: 301 }),
  line({ referer: CHATGPT, target: "/logo.PNG?v=2" }),
  line({ referer: CHATGPT, method: "HEAD" }),
  line({ referer: "https://brindle.example/plans?utm_source=chatgpt.com", target: "/next" }),
  line({ referer: "https://chatgpt.com.evil.example/" }),
  line({ referer: "https://www.google.com/" }),
  line({ target: "/?utm_source=chatgpt.com", agent: "Slackbot-LinkExpanding 1.0" }),
];
const LEFT_OUT = [
  `2026/03/02 10:00:00 [error] 7#7: no file, client: ${VISITOR}\n`,
  line({ agent: GPTBOT, referer: "x".repeat(70_000) }),
  line({ agent: GPTBOT, time: "31/Feb/2026:10:00:00 +0000" }),
  line({ agent: GPTBOT, before: `kestwick.example:443 ${VISITOR} - -` }),
  `${VISITOR} - - [02/Mar/2026:10:00:00 +0000] "\\x16\\x03" 400 0 "-" "-"\n\n`,
  line({ agent: GPTBOT }).slice(0, -20),
];

scenario("a combined log gives daily counts, and nothing of a visitor", (box) => {
  start(box);
  const answer = box.accepts(
    importing(box, "a.log", [CRAWLED, REFERRED, LEFT_OUT].flat().join("")),
  );
  assert.deepEqual(crawls(box), [
    "2026-03-02 GPTBot /plans 200 6",
    "2026-03-02 GPTBot /plans 403 1",
    "2026-03-03 GPTBot /plans 200 1",
    "2026-03-02 Bingbot /caf%C3%A9 200 1",
    "2026-03-02 Claude-User https://blog.brindle.example/ 200 1",
    "2026-03-02 CCBot /q&a 200 1",
    "2026-03-02 CCBot /plans 200 1",
  ]);
  assertHas(box.readRecords(STORE)[0], { from: "2026-03-02", to: "2026-03-03" });
  assert.deepEqual(referrals(box), ["chatgpt /plans 2", "perplexity /gone 1"]);
  assertShows(
    JSON.stringify(answer),
    "4 of 32",
    "other sites than brindle.example are left out: 1.",
  );
  assertShows(JSON.stringify(answer), '"log-skipped"', '"line":26');
  assert.doesNotMatch(box.read(STORE) + JSON.stringify(answer), /203\.0|db8|secret|isp\.example/);
});

scenario("Caddy's and Cloudflare's lines count alike", (box) => {
  start(box);
  const ts = Date.UTC(2026, 2, 2, 10) / 1000;
  const caddy = (headers, logger = "http.log.access.log0") => {
    const request = {
      client_ip: VISITOR,
      method: "GET",
      host: "localhost:80",
      uri: "/é?q",
      headers,
    };
    return `web-1  | ${JSON.stringify({ level: "info", ts: ts + 0.5, logger, request, status: 200 })}\n`;
  };
  const notes = `{"level":"info","ts":${ts},"msg":"started"}\n`;
  const bot = { "User-Agent": [GPTBOT] };
  const lines = [notes, caddy(bot), caddy(bot, "http.log.error"), caddy({ Referer: [CHATGPT] })];
  const answer = box.accepts(importing(box, "caddy.log", lines.join("")));
  assert.doesNotMatch(JSON.stringify(answer), /log-skipped/);
  const later = ts + 86_400;
  const cloudflare = ["2026-03-03T10:00:00Z", later, later * 1e3, later * 1e9].map((time, n) => ({
    ClientRequestHost: "brindle.example",
    ClientRequestURI: "/plans?q",
    ClientRequestUserAgent: n ? GPTBOT : BROWSER,
    ClientRequestReferer: "https://claude.ai/",
    EdgeResponseStatus: 200,
    EdgeStartTimestamp: time,
  }));
  box.accepts(importing(box, "cloudflare.json", cloudflare));
  assert.deepEqual(crawls(box), [
    "2026-03-02 GPTBot /%C3%A9 200 1",
    "2026-03-03 GPTBot /plans 200 3",
  ]);
  assert.deepEqual(referrals(box), ["chatgpt /%C3%A9 1", "claude /plans 1"]);
});

scenario("a gzipped copy changes nothing, and a grown log is not added to its start", (box) => {
  start(box);
  const hours = (...list) =>
    list
      .map((hour) => line({ referer: CHATGPT, time: `02/Mar/2026:${hour}:00:00 +0000` }))
      .join("");
  const sessions = () =>
    box.accepts(["traffic", "show", ...IN_RUN]).referrals.map((r) => r.sessions);
  box.accepts(importing(box, "access.log.1", hours(10, 11, 12)));
  const stored = box.read(STORE);
  box.accepts(
    importing(
      box,
      "access.log.2.gz",
      Buffer.concat([gzipSync(hours(10)), gzipSync(hours(11, 12))]),
    ),
  );
  assert.equal(box.read(STORE), stored);
  box.accepts(importing(box, "access.log", hours(12, 13)));
  assert.deepEqual(sessions(), [3, 2]);
  box.accepts(importing(box, "access.log", hours(12, 13, 14, 15)));
  assert.deepEqual(sessions(), [3, 2, 4]);
});

scenario("pages past the limits still count in the totals", (box) => {
  start(box);
  const targets = [
    `/${"a".repeat(500)}`,
    ...Array.from({ length: 20_002 }, (_, n) => `/${n}`),
    "/0",
  ];
  const log = targets.map((target) => line({ agent: "GPTBot", target })).join("");
  assertShows(JSON.stringify(box.accepts(importing(box, "a.log", log))), "too long: 3.");
  assert.deepEqual(crawls(box).slice(0, 2), [
    "2026-03-02 GPTBot  200 3",
    "2026-03-02 GPTBot /0 200 2",
  ]);
  assert.equal(crawls(box).length, 20_001);
});

scenario("a log that cannot be counted is told why", (box) => {
  start(box);
  for (const [content, shows] of [
    [`${VISITOR} - - [02/Mar/2026:10:00:00 +0000] "GET / HTTP/1.0" 200 5\n`, "“common” format"],
    [line({ before: `kestwick.example ${VISITOR} - -` }), "another site than brindle.example"],
    [[{ ClientIP: VISITOR, ClientRequestURI: "/" }], "EdgeStartTimestamp"],
    [gzipSync(CRAWLED.join("")).subarray(0, -30), "cut short"],
    [gzipSync(`${VISITOR}\n`), "No line"],
  ]) {
    const answer = box.answers(1, importing(box, "a.log", content));
    findProblem(answer, { rule: "log-format", shows });
    assert.doesNotMatch(JSON.stringify(answer), /203\.0/);
  }
  assert.ok(!box.has(STORE));
});

scenario("what two logs both hold counts once, and rotated logs add up", (box) => {
  start(box);
  const at = (...times) =>
    times
      .map((time) => `02/Mar/2026:${time} +0000`)
      .map((time) => line({ agent: GPTBOT, time }) + line({ referer: CHATGPT, time }))
      .join("");
  const add = (...times) => {
    box.accepts(importing(box, "a.log", at(...times)));
    const [home] = box.accepts(["traffic", "pages", ...IN_RUN]).pages;
    return [home.crawled[0].requests, home.visited[0].sessions];
  };
  add("10:00:00", "10:30:00", "10:57:00", "11:00:00");
  assert.deepEqual(add("10:57:00", "10:57:00", "11:00:00", "12:00:00"), [6, 6], "cut early");
  assert.deepEqual(add("12:00:00", "13:00:00"), [8, 8], "it only touches");
  assert.deepEqual(add("13:00:01", "12:59:58", "14:00:00"), [11, 11], "a slow request");
  assert.ok(!rowsOf(box, "edges").some((edge) => edge.at.includes("10:30")));
});

scenario("a log with no AI request says what to make of that", (box) => {
  start(box);
  const answer = box.accepts(importing(box, "a.log", line({}).repeat(3)));
  findProblem(answer, { rule: "likely-slip", shows: ["were read: 3.", "A CDN"] });
  assertShows(box.exits(0, ["traffic", "show", ...IN_RUN]).stdout, "No request claims to be");
});
