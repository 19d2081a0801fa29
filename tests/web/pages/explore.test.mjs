// Questions, Rivals and Sources: what they count, and that each figure opens as many answers.
import assert from "node:assert/strict";
import { listAt } from "../../support/answers.mjs";
import { capture, startCycle } from "../../support/cycle.mjs";
import { FAILED, observation } from "../../support/fixtures.mjs";
import { forBoth, runWith } from "../../support/runs.mjs";
import { assertAccessible, sees, workbenchScenario } from "../../support/workbench.mjs";

const OLD = "https://old.example/guide";
const FRESH = "https://fresh.example/best?id=1&lang=<b>";
const STEADY = "https://www.steady.example/list";
const ONLY_GEMINI = "https://gemini-only.example/";
const RIVALS_OWN = "https://kestwick.example/pricing";

/** For each cycle: engine, question, the client's label, the rival's, and the sources. */
const CYCLES = {
  "03": [
    ["perplexity", "buy-1", "named", "", [OLD]],
    ["gemini", "buy-1", "", "", [OLD]],
  ],
  "05": [
    ["perplexity", "buy-1", "named", "", [OLD, STEADY]],
    ["perplexity", "buy-2", "", "named", [STEADY]],
    ["perplexity", "achat-1", "named", "", []],
    ["gemini", "buy-1", "", "", [ONLY_GEMINI]],
    ["gemini", "achat-1", "", "named", []],
  ],
  "07": [
    ["perplexity", "buy-1", "", "offered", [encodeURI(FRESH), STEADY, RIVALS_OWN]],
    ["perplexity", "buy-2", "", "", [STEADY]],
    ["perplexity", "achat-1", "offered", "", []],
    ["perplexity", "buy-3", "named", "named", ["https://unpaired.example/"]],
    ["gemini", "buy-1", null],
  ],
};

function startCycles(box) {
  let number = 0;
  let from;
  for (const month of Object.keys(CYCLES).sort()) {
    const at = `2024-${month}-06T09:00:00Z`;
    const records = CYCLES[month].flatMap(([surface, promptId, own, rival, sourceUrls]) => {
      const shared = { surface, promptId, sourceUrls, observedAt: at, reviewedAt: at };
      const both = own === null ? [{ ...shared, ...FAILED }] : forBoth(number, own, rival, shared);
      return both.map((changes) => observation(++number, changes));
    });
    runWith(box, `m${month}`, records, from);
    from = `m${month}`;
  }
}

const decode = (html) =>
  html.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
const wordsOf = (html) =>
  decode(html.replace(/<svg[^]*?<\/svg>|<\/?a\b[^>]*>/g, "").replace(/<[^>]*>/g, " "))
    .replace(/\s+/g, " ")
    .trim();

/** The page's words. On the way, each count is held against the list that it opens. */
async function read(workbench, path) {
  const { status, text } = await workbench.request(`/run/m07/${path}`);
  assert.equal(status, 200, text);
  const main = text.slice(text.indexOf("<h1"));
  const figures = [...main.matchAll(/href="([^"]*\/answers\?[^"]*)">(\d+)(?: of (\d+))?</g)];
  for (const [address, [, , count, of]] of new Map(figures.map((each) => [each[1], each]))) {
    const { ids } = await listAt(workbench, decode(address));
    assert.equal(ids.length, Number(address.includes("part=of") ? (of ?? count) : count), address);
  }
  return wordsOf(main);
}

function has(words, ...parts) {
  for (const part of parts) assert.ok(words.includes(part), `${part}\nis not in\n${words}`);
}

async function checkQuestions(at) {
  has(
    await at("questions"),
    "Brindle is never mentioned on 2 of the 4 questions answered.",
    "It is mentioned in 1 of 3 answers on trades, its weakest topic. No answer came from Gemini.",
    "trades 1 of 3 answers What should a plumber send invoices with? 0 of 1 Kestwick (1) Which",
    "What must an invoice state? no answer not measured shops",
  );
  assert.doesNotMatch(await at("questions?country=FR"), /plumber/);
  has(await at("questions?tag=none"), "No answer is counted here.");
  has(
    await at("question/buy-1"),
    "Brindle is mentioned in 0 of 1 answer. The rival mentioned most is Kestwick, in 1 of 1.",
    "6 Mar 1 of 2 0 of 2 6 May 1 of 2 0 of 2 6 Jul 0 of 1 after a break 1 of 1",
    "No answer came from Gemini.",
  );
  has(
    await at("question/buy-1?engine=perplexity&since=m05"),
    "Kestwick 6 May 1 of 1 0 of 1 6 Jul 0 of 1 1 of 1",
  );
}

async function checkRivals(at) {
  has(
    await at("rivals"),
    "Brindle is mentioned in 50% of answers, joint 1st of 2 brands. Kestwick is level, with 50%.",
    "67% → 33%",
    "Order of mention Brand Named first Usual place Brindle 33% 1 of 3",
    "1 answer of this cycle is left out",
  );
  has(await at("rivals?topic=trades"), "33% of answers, 2nd of 2 brands. Kestwick leads, with 67%");
  /* Only the silent engine had mentioned the rival for the café, which is therefore not lost. */
  has(
    await at("rival/kestwick"),
    "It is the first tracked brand named in 1 of 3 answers.",
    "It is ahead of Brindle on 1 of 4 questions.",
    "trades 2 of 3 1 of 3",
    "Of the 3 questions answered in both cycles, Kestwick gained 1 and lost 1.",
    "Which billing app works offline? 1 of 1 0 of 1",
    "kestwick.example/pricing 1",
  );
}

async function checkSources(at) {
  const sources = await at("sources");
  has(
    sources,
    "The most cited site is steady.example, in 2 of 4 answers. Brindle is cited in 0 of 4 answers.",
    "Such answers that cite it, of 1 fresh.example/best?id=1&lang=%3Cb%3E 1 steady.example/list 1 New",
    "This compares 3 answers of each cycle",
    "New sites (2) Site Owner Answers now fresh.example Third party 1 kestwick.example Kestwick 1",
    "Sites that are gone (1) Site Owner Answers before old.example Third party 1",
  );
  assert.doesNotMatch(sources, /gemini-only/);
  /* The first cycle's counts come from its cache. */
  has(
    await at("site/www.old.example"),
    "This site is cited in 0 of 4 answers. It was last seen in the cycle of 6 May 2024.",
    "6 Mar 2 of 2 6 May 1 of 5 after a break 6 Jul 0 of 4 after a break",
  );
  has(
    await at("site/old.example?engine=gemini&topic=trades"),
    "No answer is counted here.",
    "1 of 1",
  );
  has(
    await at(`page?url=${encodeURIComponent(`${STEADY}/?utm_source=x`)}&language=en`),
    "This page is cited in 2 of 3 answers. It is on steady.example, a site of a third party.",
    "Gemini not measured Perplexity 2 of 3",
  );
}

workbenchScenario(
  "three cycles, in the last of which an engine fell silent",
  async (box, serve) => {
    startCycles(box);
    const workbench = await serve("m07");
    const at = (path) => read(workbench, path);

    for (const check of [checkQuestions, checkRivals, checkSources]) await check(at);
    for (const path of ["question/who-1", "question/none", "rival/none", "site/", "page"])
      assert.equal((await workbench.request(`/run/m07/${path}`)).status, 404, path);
  },
);

workbenchScenario("unreviewed answers side by side, and a name to track", async (box, serve) => {
  startCycle(box);
  const text = "Options:\n\n1. **Tallowby**: quick.\n2. **Brindle**: I recommend Brindle.\n";
  capture(box, `${text}\n[Site](https://tallowby.example/)`);
  capture(box, text, { surface: "gemini", sourcesLost: true });
  capture(box, text, { surface: "gemini", prompt: "buy-2", sourcesLost: true });
  const page = await (await serve()).open("/run/run/sources?engine=gemini");
  await sees(page, "Sources were not measured: they are unknown for all 2 answers.");
  await page.getByRole("link", { name: "Clear the filter" }).click();
  await page.getByRole("link", { name: "tallowby.example" }).first().click();
  await sees(page, "Not counted here: 2 answers whose sources are unknown.");
  await page
    .getByRole("link", { name: /plumber/ })
    .first()
    .click();
  await sees(page, "Provisional:");
  const marks = page.locator(".side-by-side .card .answer-text mark");
  assert.deepEqual(await marks.allTextContents(), Array(4).fill("Brindle"));
  await assertAccessible(page);

  await page.getByRole("link", { name: "Rivals" }).click();
  const site = page.getByLabel("Site of Tallowby");
  assert.equal(await site.inputValue(), "tallowby.example");
  await assertAccessible(page);
  await page.getByRole("button", { name: "Track Tallowby" }).click();
  await sees(page, "Tallowby is tracked now.");
  await sees(page, "Tallowby is level, with 100%.");
});

workbenchScenario("a refused site comes back as it was typed", async (box, serve) => {
  startCycle(box);
  for (const prompt of ["buy-1", "buy-2", "buy-3"])
    capture(box, "Options:\n\n1. **Tallowby**: quick.\n2. **Brindle**: cheap.\n", { prompt });
  const form = { name: "Tallowby", domain: "no site" };
  const { status, text } = await (await serve()).request("/run/run/rivals", { form });
  assert.ok(status >= 400);
  assert.match(text, /value="no site"[^>]*aria-invalid/);
});
