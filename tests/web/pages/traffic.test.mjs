import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  startCycle,
} from "../../support/cycle.mjs";
import { assertShows } from "../../support/sandbox.mjs";
import { readSheet } from "../../support/sheet.mjs";
import {
  assertAccessible,
  assertTablesFitPhone,
  click,
  sees,
  workbenchScenario,
} from "../../support/workbench.mjs";

const analytics = (from, to, ...rows) =>
  `# Property: Brindle\n# Start date: ${from}\n# End date: ${to}\n` +
  `Session source / medium,Landing page,Sessions,Key events\n${rows.join("\n")}\n`;
const request = (path, status, agent, referrer = "-") =>
  `203.0.113.77 - - [05/Mar/2024:10:00:00 +0000] "GET ${path} HTTP/1.1" ${status} 9 "${referrer}" "${agent}"\n`;
const CRAWLER = "Mozilla/5.0 (compatible; OAI-SearchBot/1.0)";
const PERSON = request("/plans?mail=PRIVATE", 200, "Mozilla/5.0", "https://chatgpt.com/");
const QUERY = "<b>Which</b> invoicing app works offline?";

const FILES = {
  "early.csv": analytics(
    "20240301",
    "20240315",
    "chatgpt.com / referral,/plans,7,2",
    "(direct) / (none),/plans,900,50",
  ),
  "late.csv": analytics(
    "20240316",
    "20240331",
    "chatgpt.com / referral,/plans/,5,",
    "claude.ai / referral,/blog,1,0",
  ),
  "week.csv": analytics("20240312", "20240318", "chatgpt.com / referral,/plans,4000,0"),
  "access.log": request("/plans", 200, CRAWLER).repeat(3) + request("/old", 404, CRAWLER) + PERSON,
  "channels.csv":
    "# Start date: 20240301\n# End date: 20240331\nSession primary channel group (Default Channel Group),Sessions\nDirect,9\n",
  "totals.csv":
    "Date,Citations,Cited Pages\n3/14/2024 12:00:00 AM,8,2\n3/15/2024 12:00:00 AM,3,1\n",
};

const choose = (page, files) =>
  page
    .locator("[name=files]")
    .setInputFiles(
      Object.entries(files).map(([name, text]) => ({
        name,
        mimeType: "text/plain",
        buffer: Buffer.from(text),
      })),
    );

const drop = (page, files) =>
  page.evaluate(`{
    const dataTransfer = new DataTransfer();
    for (const [name, text] of ${JSON.stringify(Object.entries(files))})
      dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }`);

function storeRobots(box, text) {
  const evidence = `evidence/${createHash("sha256").update(text).digest("hex")}.txt`;
  box.write(`run/fetched-pages/${evidence}`, text);
  box.write("run/fetched-pages/fetches.jsonl", [
    {
      url: "https://brindle.example/robots.txt",
      finalUrl: null,
      cut: false,
      fetchedAt: "2024-03-06T09:00:00Z",
      purpose: "robots",
      outcome: "read",
      status: 200,
      evidence,
    },
  ]);
}

async function importFiles(box, page) {
  await choose(page, FILES);
  const outcomes = page.locator("#outcomes li");
  await sees(outcomes.filter({ hasText: "channels.csv" }), "Session source / medium");
  assert.equal(await outcomes.getByText("Imported", { exact: true }).count(), 5);
  const asked = box.readJson("run/panel.json").prompts[0].text;
  await page.waitForLoadState();
  await drop(page, {
    "empty.csv": "",
    "queries.csv": `Grounding Query,Citations\n${QUERY},6\n"${asked.toUpperCase()}",9\n`,
    "early.csv": FILES["early.csv"],
  });
  await sees(outcomes, "Already there");
  await sees(outcomes.filter({ hasText: "empty.csv" }), "Not imported");
  await page.getByLabel("First day").fill("2024-03-31");
  await page.getByLabel("Last day").fill("2024-03-01");
  await click(page, "Import with these dates");
  await sees(page, "The period ends before it begins");
  await assertAccessible(page);
  await assertTablesFitPhone(page, "Allowed · robots.txt");
  await page.getByLabel("First day").fill("2023-12-01");
  await click(page, "Import with these dates");
  await sees(outcomes, "1 Dec 2023 to 1 Mar 2024");
  assert.deepEqual(await page.locator("[name=month] option").allTextContents(), [
    "All files",
    ...["2024-03", "2024-02", "2024-01", "2023-12"].map((month) => `Files that cover ${month}`),
  ]);
}

function assertFigures(box) {
  const { pages } = box.accepts(["traffic", "pages", ...IN_RUN]);
  const [plans, blog, old] = ["/plans", "/blog", "/old"].map((path) =>
    pages.find(({ page }) => page === `brindle.example${path}`),
  );
  assert.deepEqual(
    plans.visited.map(({ origin, from, to, sessions, keyEvents }) => [
      origin,
      from,
      to,
      sessions,
      keyEvents,
    ]),
    [
      ["ga4", "2024-03-01", "2024-03-31", 12, 2],
      ["log", "2024-03-05", "2024-03-05", 1, null],
    ],
  );
  assert.deepEqual(
    [plans.cited.answers, plans.cited.of, plans.allowed.notFor],
    [1, 2, ["OAI-SearchBot"]],
  );
  assert.deepEqual(
    [blog.crawled, blog.allowed.notFor, old.visited, old.crawled[0].errors],
    [[], [], [], 1],
  );
  assert.deepEqual(
    box.accepts(["traffic", "pages", "--month=2024-04", ...IN_RUN]).pages[0].visited,
    [],
  );
}

async function assertEvidence(box, page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Download as CSV").click(),
  ]);
  await download.saveAs(box.path("pages.csv"));
  const sheet = readSheet(box, "pages.csv");
  const visits = Object.keys(sheet[0]).find((title) =>
    title.startsWith("visited: sessions (ga4, 2024-03-01 to 2024-03-31"),
  );
  assert.deepEqual(
    sheet.map((row) => row[visits]),
    ["12", "1", "", ""],
  );

  await page.locator("#pages").getByRole("link", { name: "12", exact: true }).click();
  await sees(page, "Disallow: /plans");
  await sees(page, /periods overlap: week\.csv/);
  await page.getByRole("link", { name: "OAI-SearchBot" }).click();
  await sees(page.getByRole("row", { name: "/old" }), "404");
  await page.getByText("Back to Traffic").click();
}

function assertHandedOver(box) {
  const memo = (...flags) => box.read(box.accepts(["memo", ...IN_RUN, ...flags]).out);
  const ledger = box.read("run/attribution-ledger.csv");
  assertShows(
    memo(),
    /ChatGPT +\| Visits: 12 · Key events: 2/,
    "Citations: 11",
    "OAI-SearchBot (4)",
    "| Qualified leads | | |",
  );
  assert.doesNotMatch(memo("--public"), /Visits: 12|Citations: 11/);
  assert.equal(box.read("run/attribution-ledger.csv"), ledger);
  box.accepts(["bundle", ...IN_RUN, "--out", "run.zip"]);
  box.accepts(["verify", "run.zip"]);
  assert.doesNotMatch(fs.readFileSync(box.path("run.zip"), "latin1"), /traffic\//);
  assert.doesNotMatch(box.read("run/traffic/imports.jsonl"), /PRIVATE|203\.0\.113/);
}

workbenchScenario(
  "files are dropped, and each page is followed to its visits",
  async (box, serve) => {
    startCycle(box);
    const filed = capture(box, OFFERS_BRINDLE);
    box.write("run/captures.jsonl", [{ ...filed, searched: true, searchQueries: ["late payers"] }]);
    capture(box, "Kestwick is a good choice.", { prompt: "buy-2" });
    acceptSuggestions(box);
    storeRobots(box, "User-agent: OAI-SearchBot\nUser-agent: GPTBot\nDisallow: /plans\n");
    const page = await (await serve()).open("/run/run/traffic");
    await importFiles(box, page);
    assertFigures(box);
    await assertEvidence(box, page);
    assertHandedOver(box);

    const offers = page.locator("#offers").getByRole("checkbox");
    assert.equal(await offers.count(), 2);
    await click(page, "Add the ticked questions");
    await sees(page, "No new question was ticked.");
    assert.equal(new URL(page.url()).hash, "", "the notice is not scrolled out of view");
    await page.getByLabel(QUERY).check();
    await click(page, "Add the ticked questions");
    await sees(page, "1 question waits for the next cycle.");
    const texts = (name) => box.readJson(`run/${name}`).prompts.map(({ text }) => text);
    assert.deepEqual(texts("next-panel.json"), [...texts("panel.json"), QUERY]);

    await page.goto(new URL("/run/run/traffic", page.url()).href);
    assert.equal(await offers.count(), 1);
    const late = page.locator("#files").getByRole("row", { name: "late.csv" });
    await late.getByText("Remove").click();
    await click(late, "Erase its figures");
    await sees(page, "The figures of that file are erased.");
    await sees(page.locator("#visits").getByRole("row", { name: "ChatGPT" }), /^7$/);
  },
);

workbenchScenario("a file sent while the imports cannot be read is refused", async (box, serve) => {
  startCycle(box);
  fs.mkdirSync(box.path("run/traffic/imports.jsonl"), { recursive: true });
  const bench = await serve();
  const files = "# 20240601-20240630\nSession source,Sessions\nclaude.ai,3\n";
  const { status, text } = await bench.request("/run/run/traffic", { form: { files } });
  assert.equal(status, 500);
  assertShows(text, "imports.jsonl");
  assert.equal((await bench.request("/run/run/brief")).status, 200);
});
