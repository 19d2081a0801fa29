// What is made of stored fetches, in `site show` and in the workbench. sites.mjs serves every host.
import assert from "node:assert/strict";
import { CLAIM_ID } from "../../support/claim-cases.mjs";
import { acceptSuggestions, capture, IN_RUN, PNG, startCycle } from "../../support/cycle.mjs";
import { PLANS_URL } from "../../support/fixtures.mjs";
import { assertShows } from "../../support/sandbox.mjs";
import { serveSites } from "../../support/sites.mjs";
import {
  assertAccessible,
  assertTablesFitPhone,
  click,
  sees,
  workbenchScenario,
} from "../../support/workbench.mjs";

const OWN = "https://brindle.example";
const OTHER = "https://reviews.example";
const FILLER = `<p>${"Tradespeople send their bills from the van and get paid sooner. ".repeat(4)}</p>`;
const article = (body, head = "") =>
  `<html><head>${head}</head><body>${body}${FILLER}</body></html>`;
const SCRIPT = "<script>document.title = 'ran'</script>";

const web = () => ({
  "brindle.example": {
    "/robots.txt":
      "User-agent: GPTBot\rDisallow: /\r\n\nUser-agent: OAI-SearchBot\nDisallow: /plans # ours",
    "/sitemap.xml": `<urlset><url><loc>${OWN}/listed</loc></url></urlset>`,
    "/": article("<h1>Brindle</h1>"),
    "/plans": article(
      "<h1>Plans</h1><p>Solo is £11 a month.</p>",
      '<meta name="robots" content="noindex">',
    ),
    "/app": `<div id="root"></div>${SCRIPT}`,
    "/tour": article("<h1>Tour</h1>"),
  },
  "reviews.example": {
    "/best": article(
      `<p>We like [Kestwick] &lt;b&gt;most.</p><p>It costs £9 a month.</p>${SCRIPT}`,
    ),
    "/old": article("<h2>Brindle</h2><p>It costs £9 a month.</p><h2>Kestwick</h2>"),
    "/list": article(
      "<h2>Brindle</h2><p>A fine tool.</p><h2>Tallowby</h2><p>It costs £9 a month.</p>",
    ),
    "/guarded": { status: 403, headers: { "cf-mitigated": "challenge" }, body: "One moment" },
    "/shell": "<p>Kestwick</p><script></script>",
  },
});

const links = (site, paths) => paths.map((path) => `[Source](${site}/${path})`).join(" ");

function fill(box) {
  startCycle(box);
  const own = links(OWN, ["plans", "app", "tour", "listed", "made-up"]);
  capture(box, `Brindle costs £9 a month. ${links(OTHER, ["guarded"])}\n\nSee more. ${own}`);
  const others = links(OTHER, ["best", "old", "list", "guarded", "shell"]);
  capture(box, `I recommend Kestwick. ${others} ${links(OWN, ["made-up"])}`, { prompt: "buy-2" });
  acceptSuggestions(box);
  box.accepts([
    ...["claim", "check", CLAIM_ID, "--category=price", "--verdict=incorrect", ...IN_RUN],
    ...[`--references=${PLANS_URL}`, "--reference-version=v1", "--reviewer=Test Reviewer"],
    ...["--copy", box.write("plans.png", PNG)],
  ]);
  box.accepts(["action", "add", "--prompt=buy-1", `--url=${PLANS_URL}`, "--change=Say", ...IN_RUN]);
}

const byPath = (pages, tell) =>
  Object.fromEntries(pages.map((page) => [new URL(page.url).pathname, tell(page)]));

function assertFindings(shown) {
  const kept = shown.crawlers.filter(({ pagesBlocked }) => pagesBlocked);
  assert.deepEqual(
    kept.map(({ token, purpose, home, blocks: [block] }) => [
      token,
      purpose,
      home.access,
      block.line,
      block.rule,
    ]),
    [
      ["OAI-SearchBot", "search", "allowed", 5, "Disallow: /plans"],
      ["GPTBot", "training", "blocked", 2, "Disallow: /"],
    ],
  );
  assert.deepEqual([kept[0].blocks[0].urls, kept[0].answers], [[PLANS_URL], 1]);
  assert.deepEqual(
    byPath(shown.deadAddresses, (dead) => [dead.answers, dead.inSitemap, dead.lastReadAt !== null]),
    { "/made-up": [2, false, false], "/listed": [1, true, false], "/tour": [1, false, true] },
  );
  assert.deepEqual(
    byPath(shown.ownPages, ({ faults }) => faults.map(({ kind }) => kind)),
    { "/": [], "/plans": ["noindex"], "/app": ["thin"] },
  );
  assert.deepEqual(
    byPath(shown.citedPages, (page) => [page.state, page.namesClient, page.rivals]),
    {
      "/best": ["read", false, ["kestwick"]],
      "/old": ["read", true, ["kestwick"]],
      "/list": ["read", true, []],
      "/guarded": ["challenge", null, []],
      "/shell": ["thin", null, ["kestwick"]],
    },
  );
}

async function walkSite(page) {
  await sees(page, "blocks OAI-SearchBot on the home page or a cited page");
  await sees(page, "so it may be invented");
  await sees(page, "It asks not to be indexed.");
  await assertAccessible(page);
  await assertTablesFitPhone(page, "What was found");
  await page.getByRole("link", { name: "line 5, Disallow: /plans" }).click();
  assert.equal(await page.locator("li:target").innerText(), "Disallow: /plans # ours");
  await page.goBack();
  await page
    .getByRole("row", { name: "made-up" })
    .getByRole("link", { name: "2", exact: true })
    .click();
  await sees(page, "Cites brindle.example/made-up");
}

async function walkCited(page, bench) {
  await page.goto(`${bench.origin}/run/run/sources`);
  const row = (name) => page.getByRole("row", { name }).first();
  await sees(row("reviews.example/best"), "Names 1 rival and not Brindle");
  await sees(row("reviews.example/guarded"), "Not read");
  await sees(row("reviews.example/shell"), "not known for Brindle");
  await row("reviews.example/best")
    .getByRole("link", { name: /\d{4}$/ })
    .click();
  await sees(page, "We like [Kestwick] <b>most.");
  assert.notEqual(await page.title(), "ran");
  await assertAccessible(page);
  const link = page.getByRole("link", { name: "Show its source" });
  const source = await bench.request(await link.getAttribute("href"));
  assertShows(source.text, SCRIPT);
  assert.match(source.headers["content-type"], /^text\/plain/);

  await page.goto(`${bench.origin}/run/run/claim/${CLAIM_ID}`);
  const under = (heading) => page.locator(`:text-is("${heading}") + ul > li`).allInnerTexts();
  const carrying = await under("Pages that say it");
  assert.equal(carrying.length, 1, "the same price under another brand is not the claim");
  assertShows(carrying[0], "reviews.example/old", "It costs £9 a month.");
  const [unread] = await under("Cited beside it, and not known to say it");
  assertShows(unread, "reviews.example/guarded", "Not read: it showed a challenge");
}

function assertFollowsChanges(box) {
  box.accepts(["subject", "add", "Tallowby", "--domain", "tallowby.example", ...IN_RUN]);
  const before = box.accepts(["site", "show", ...IN_RUN]);
  assert.deepEqual(byPath(before.citedPages, ({ rivals }) => rivals)["/list"], ["tallowby"]);
  box.remove("run/summary-pages.cache");
  box.remove(`run/${before.citedPages.find(({ url }) => url.endsWith("/best")).copy}`);
  box.remove(`run/${before.crawlers[0].home.copy}`);
  const after = box.accepts(["site", "show", ...IN_RUN]);
  const best = byPath(after.citedPages, (page) => [page.state, page.namesClient])["/best"];
  assert.deepEqual([best, after.crawlers[0].home.access], [["copy_lost", null], "unknown"]);
}

workbenchScenario("a check's findings open onto answers and saved copies", async (box, serve) => {
  fill(box);
  assert.equal(box.accepts(["site", "show", ...IN_RUN]).checkedAt, null);
  const sites = await serveSites(box, web());
  const bench = await serve("run", sites.env);
  const page = await bench.open("/run/run/own-site");
  const home = sites.pages["brindle.example"]["/"];
  const stalled = new Promise((resolve) => (sites.pages["brindle.example"]["/"] = resolve));
  await page.setExtraHTTPHeaders({ Prefer: "wait=0" });
  await click(page, "Check the site and the cited pages");
  await stalled;
  await click(page, "Stop");
  await sees(page, "The check was stopped. What it had fetched is kept.");
  sites.pages["brindle.example"]["/"] = home;
  await page.setExtraHTTPHeaders({ Prefer: "wait=60" });
  await page.getByRole("button", { name: /^Check/ }).click();
  await sees(page, "The check is done.");

  const own = sites.pages["brindle.example"];
  delete own["/tour"];
  own["/plans"] = own["/plans"].replace("£11", "£12");
  box.accepts(["action", "implement", "a1", "--patch=r1", ...IN_RUN]);
  const { findings } = await sites.accepts(["site", "check", ...IN_RUN]);
  sites.close();
  assertFindings(findings);
  assertFindings(box.accepts(["site", "show", ...IN_RUN]));

  await page.reload();
  await walkSite(page);
  await walkCited(page, bench);
  await page.goto(`${bench.origin}/run/run/actions`);
  assert.deepEqual(await page.locator(".text-changes :is(del, ins)").allInnerTexts(), [
    "Solo is £11 a month.",
    "Solo is £12 a month.",
  ]);
  assertFollowsChanges(box);
});
