// Every host that these tests name is served by sites.mjs.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { acceptSuggestions, capture, IN_RUN, startCycle } from "../../support/cycle.mjs";
import { timerIn } from "../../support/faults.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import { findProblem, GEOLOOP, scenario, WITH_PANEL } from "../../support/sandbox.mjs";
import { movedTo, serveSites } from "../../support/sites.mjs";
import { Workbench } from "../../support/workbench.mjs";

const OWN = "https://brindle.example";
const REVIEWS = "https://reviews.example";
const CHECK = ["site", "check", ...IN_RUN];
const MIB = 1 << 20;

const citing = (words, ...urls) => `${words} ${urls.map((url) => `[Source](${url})`).join(" ")}`;
const fetchesIn = (box, dir = "run") => box.readRecords(`${dir}/fetched-pages/fetches.jsonl`);
const bodyOf = (box, record, dir = "run") => box.read(`${dir}/fetched-pages/${record.evidence}`);
const listing = (root, item, url) => `<${root}><${item}><loc>${url}</loc></${item}></${root}>`;

function withSites(name, pages, body) {
  scenario(name, async (box) => {
    const sites = await serveSites(box, pages);
    await body(box, sites).finally(() => sites.close());
  });
}

const WEB = {
  "brindle.example": {
    "/robots.txt": `User-agent: geoloop\nDisallow: /private\nSitemap: ${OWN}/maps.xml`,
    "/": { headers: { "set-cookie": "visit=1" }, body: "<h1>Brindle</h1>" },
    "/maps.xml": listing("sitemapindex", "sitemap", `${OWN}/pages.xml`),
    "/pages.xml": listing("urlset", "url", `${OWN}/plans`),
    "/plans": { headers: { "x-robots-tag": ["noindex", "bingbot: nosnippet"] }, body: "Plans" },
    "/hidden": movedTo("/open/%2e%2e/private/a"),
  },
  "reviews.example": {
    "/best": movedTo("http://name:secret@www.reviews.example/best#top"),
    "/away": movedTo("https://closed.example/a"),
    "/loop": movedTo("/loop", 302),
    "/files": movedTo("ftp://reviews.example/a"),
    "/guarded": { status: 403, headers: { "cf-mitigated": "challenge" }, body: "One moment" },
    "/huge": { headers: { "content-encoding": "gzip" }, body: gzipSync(Buffer.alloc(9 * MIB, 97)) },
    "/broken": (_, response) => response.destroy(),
  },
  "www.reviews.example": { "/best": "Kestwick leads." },
  "closed.example": { "/robots.txt": "User-agent: *\nDisallow: /" },
  "ailing.example": { "/robots.txt": { status: 503 } },
  "busy.example": { "/a": { status: 429 } },
};
const OUTCOMES = {
  [`${OWN}/`]: "home read 200",
  [`${OWN}/maps.xml`]: "sitemap read 200",
  [`${OWN}/pages.xml`]: "sitemap read 200",
  [`${OWN}/plans`]: "own-cited read 200",
  [`${OWN}/gone`]: "own-cited dead 404",
  [`${OWN}/hidden`]: "own-cited disallowed null",
  [`${OWN}/x/../private/b`]: "own-cited disallowed null",
  [`${REVIEWS}/best`]: "cited read 200",
  [`${REVIEWS}/away`]: "cited disallowed null",
  [`${REVIEWS}/loop`]: "cited failed 302",
  [`${REVIEWS}/files`]: "cited failed 301",
  [`${REVIEWS}/guarded`]: "cited error 403",
  [`${REVIEWS}/huge`]: "cited read 200",
  [`${REVIEWS}/broken`]: "cited failed null",
  "https://ailing.example/a": "cited disallowed null",
  "https://busy.example/a": "cited error 429",
  "https://busy.example/b": "cited failed null",
};

function assertPolite(requests) {
  const urls = requests.map(({ url }) => url);
  const forbidden = /private|closed.example\/a|ailing.example\/a|busy.example\/b|utm_/;
  assert.deepEqual(
    urls.filter((url) => forbidden.test(url)),
    [],
  );
  assert.equal(urls.filter((url) => url.endsWith("/loop")).length, 6);
  assert.equal(urls.filter((url) => url === `${OWN}/robots.txt`).length, 1);
  for (const { url, headers } of requests) {
    assert.ok(urls.indexOf(new URL("/robots.txt", url).href) <= urls.indexOf(url), url);
    assert.match(headers["user-agent"], /^geoloop\/[\d.]+ /);
    assert.deepEqual(Object.keys(headers).sort(), [
      "accept",
      "accept-encoding",
      "host",
      "user-agent",
    ]);
  }
}

withSites("a check fetches politely, and keeps what each address gave", WEB, async (box, sites) => {
  startCycle(box);
  const cited = Object.keys(OUTCOMES).slice(3);
  capture(box, citing("Kestwick is good.", ...cited, `${OWN}/plans?utm_source=chatgpt.com`));
  const foreseen = await sites.accepts([...CHECK, "--dry-run", "--own-pages=1", "--other-pages=2"]);
  assert.deepEqual([foreseen.pages.length, foreseen.leftOut], [4, cited.length - 3]);
  assert.deepEqual([sites.requests, box.has("run/fetched-pages")], [[], false]);

  box.write(".netrc", "default login name password secret\n", 0o600);
  const proxy = `http://127.0.0.1:${sites.plainPort}`;
  const { pages } = await sites.accepts(CHECK, { HOME: box.folder, all_proxy: proxy });
  const told = pages.map((page) => [page.url, `${page.purpose} ${page.outcome} ${page.status}`]);
  assert.deepEqual(Object.fromEntries(told), OUTCOMES);
  assertPolite(sites.requests);

  const first = fetchesIn(box);
  const kept = (url) => first.find((record) => record.url === url);
  assert.deepEqual(kept(`${OWN}/plans`).robotsTags, ["noindex", "bingbot: nosnippet"]);
  assert.equal(kept(`${REVIEWS}/best`).finalUrl, "http://www.reviews.example/best");
  assert.equal(bodyOf(box, kept(`${REVIEWS}/best`)), "Kestwick leads.");
  assert.equal(kept(`${REVIEWS}/guarded`).cfMitigated, "challenge");
  assert.equal(kept(`${REVIEWS}/huge`).cut, true);
  assert.equal(bodyOf(box, kept(`${REVIEWS}/huge`)).length, 5 * MIB);

  const copies = box.list("run/fetched-pages/evidence").length;
  sites.pages["brindle.example"]["/plans"] = "New plans";
  await sites.accepts([...CHECK, "--other-pages=0"]);
  assert.equal(box.list("run/fetched-pages/evidence").length, copies + 1);
  assert.deepEqual(fetchesIn(box).slice(0, first.length), first);

  const before = fetchesIn(box);
  const untrusted = await sites.answers(3, CHECK, { SSL_CERT_FILE: "" });
  findProblem(untrusted, { rule: "service", shows: "certificate is not trusted" });
  assert.deepEqual(fetchesIn(box), before);
});

const SMALL = () => ({ "brindle.example": { "/": "Home", "/plans": "£9" }, "reviews.example": {} });

withSites(
  "a wrong claim's source is read, and a stop keeps the rest",
  SMALL(),
  async (box, sites) => {
    startCycle(box);
    capture(box, `Brindle costs £9 a month ([Source](${REVIEWS}/old)).`);
    const [{ id }] = box.accepts(["claim", "list", ...IN_RUN]).claims;
    const fact = ["--verdict=incorrect", "--category=price", `--references=${OWN}/plans`];
    const basis = [
      "--reference-version=v1",
      "--copy",
      box.write("plans.txt", "£12"),
      "--note=It is £12.",
    ];
    box.accepts(["claim", "check", id, ...fact, ...basis, "--reviewer=Test Reviewer", ...IN_RUN]);
    assert.equal((await sites.accepts(CHECK)).pages.at(-1).purpose, "claim");

    const count = fetchesIn(box).length;
    const stalled = new Promise((resolve) => (sites.pages["reviews.example"]["/old"] = resolve));
    const child = box.launch(GEOLOOP, CHECK, { env: sites.env });
    await stalled;
    findProblem(await sites.answers(1, CHECK), { rule: "collector-busy" });
    child.kill("SIGINT");
    await once(child, "close");
    assert.equal(fetchesIn(box).length, 2 * count - 1);
  },
);

const ADD = ["action", "add", "--prompt=buy-1", `--url=${OWN}/plans`, "--change=State the price"];

withSites("an action's page is kept only when that is asked for", SMALL(), async (box, sites) => {
  const client = ["--dir", "acme"];
  box.accepts(["client", "new", "Acme", ...client]);
  box.accepts(["init", "--dir", "acme/first", ...WITH_PANEL]);
  capture(box, "Ask an accountant.", { dir: "acme/first" });
  acceptSuggestions(box, "acme/first");
  await sites.accepts([...ADD, "--at=2030-01-01T00:00:00Z", "--keep-page", "--dry-run", ...client]);
  await sites.accepts([...ADD, ...client]);
  assert.deepEqual(sites.requests, []);
  await sites.accepts([...ADD, "--keep-page", ...client]);

  const bench = await new Workbench().start(box, "acme/first", sites.env, {});
  try {
    const form = { do: "cadence", cadence: "none", was: "none 0", checkSite: "yes" };
    await bench.request("/run/first/settings", { form });
  } finally {
    bench.process.kill("SIGKILL");
  }
  assert.equal(box.accepts(["client", "cadence", "daily", ...client]).checkSite, true);
  sites.pages["brindle.example"]["/plans"] = "£12";
  const live = await sites.accepts(["action", "implement", "a2", "--patch=r2", ...client]);
  const copies = () => fetchesIn(box, "acme").filter(({ action }) => action);
  const tell = (copy) => `${copy.action.id} ${copy.action.stage} ${bodyOf(box, copy, "acme")}`;
  assert.deepEqual(copies().map(tell), ["a2 planned £9", "a2 live £12"]);
  assert.equal(copies()[1].action.stageAt, live.action.implementedAt);

  sites.takeUrls();
  const foreseen = await sites.accepts(["track", "--dry-run", ...client]);
  assert.deepEqual(sites.requests, [], JSON.stringify(foreseen));
  await sites.accepts(["site", "check", ...client]);
  assert.deepEqual(copies().slice(2).map(tell), ["a2 live £12", "a1 planned £12"]);
  assert.ok(Date.parse(copies()[3].action.stageAt) < Date.parse(copies()[0].fetchedAt));
  assert.equal(sites.takeUrls().filter((url) => url.endsWith("/plans")).length, 1);

  sites.pages["brindle.example"]["/plans"] = { status: 500 };
  const unread = await sites.accepts(["action", "implement", "a1", "--patch=r3", ...client]);
  findProblem(unread, { rule: "unanswered", shows: "status 500" });
});

withSites("sample data fetches nothing", SMALL(), async (box, sites) => {
  box.write(WITH_PANEL[1], { ...PANEL, sample: true });
  startCycle(box);
  findProblem(await sites.answers(1, CHECK), { rule: "not-allowed", shows: "sample data" });
  assert.deepEqual(sites.requests, []);
});

withSites(
  "a site gets a pause, and a check ends when its time is up",
  SMALL(),
  async (box, sites) => {
    startCycle(box);
    const paths = ["/a", "/b", "/c", "/d"];
    capture(box, citing("Kestwick is good.", ...paths.map((path) => REVIEWS + path)));
    const timer = box.path(box.write("timer", ""));
    const asked = [];
    for (const path of ["/robots.txt", ...paths])
      sites.pages["reviews.example"][path] = (_, response) => {
        asked.push([path, fs.statSync(timer).size]);
        if (path === "/b") fs.truncateSync(timer, 16 * 60_000);
        response.end("Kestwick leads.");
      };
    const { leftOut } = await sites.accepts(CHECK, timerIn(timer));
    // A test site's pause is a hundredth of a second.
    assert.deepEqual(
      asked.map(([path, at]) => [path, at - asked[0][1]]),
      [
        ["/robots.txt", 0],
        ["/a", 10],
        ["/b", 20],
      ],
    );
    assert.equal(leftOut, 2);
    assert.equal(fetchesIn(box).at(-1).url, `${REVIEWS}/b`);
  },
);
