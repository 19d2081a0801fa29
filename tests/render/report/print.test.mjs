// What a browser puts on paper, read back from a real PDF.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { openPage } from "../../support/browser.mjs";
import { usePanel } from "../../support/commands.mjs";
import { capture, startCycle } from "../../support/cycle.mjs";
import * as fixtures from "../../support/fixtures.mjs";
import { pagesOf, runWith, under } from "../../support/runs.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";

const { BRINDLE, CLOSED, FAILED, HISTORY, KESTWICK, PANEL, labels, observation } = fixtures;
const range = (length) => Array.from({ length }, (_, index) => index);
const ENGINES = [
  "chatgpt_search",
  "perplexity",
  "google_ai_mode",
  "api/openai/web-search",
  "google_ai_overviews",
];
const BRANDS = [
  BRINDLE,
  KESTWICK,
  ...range(9).map((n) => {
    return { ...BRINDLE, id: `rival-${n}`, name: `Ledger No ${n}`, domain: `rival-${n}.example` };
  }),
];
const QUESTIONS = range(45).map((n) => ({
  ...PANEL.prompts[0],
  id: `ask-${n}`,
  cohort: `Trade number ${n % 12}`,
  text: `Which invoicing tool suits a family business of ${n + 2} people that bills from a van, and chases late payers by text?`,
}));
const CONTROL = PANEL.prompts.at(-1);

/** One answer, as a record for each of `brands`. */
function answer(month, prompt, surface, seed, brands) {
  const day = `2024-${String(month + 1).padStart(2, "0")}`;
  const cited = `https://${BRANDS[seed % 11].domain}/plans/${seed % 6}`;
  const other = `https://trade-${seed % 23}.example/guides/invoicing-tools-compared-${seed % 3}`;
  return brands.map((subject, place) => {
    const mentioned = (seed * 7 + place * 3 + month) % 10 < 3 + (place % 3);
    const classification = labels({
      mentioned,
      recommended: mentioned && prompt !== CONTROL && seed % 4 > 0,
      citationUrls: cited.includes(subject.domain) ? [cited] : [],
      identityCorrect: prompt === CONTROL ? true : null,
    });
    const verdict = seed % 2 ? "incorrect" : "correct";
    return observation(`${month}-${seed}-${place}`, {
      ...(prompt === CONTROL ? {} : fixtures.ranked(mentioned ? 2 : null, 5)),
      ...(mentioned && seed % 7 === 0 ? fixtures.checked({ verdict }) : {}),
      sessionId: `session-${month}-${seed}`,
      promptId: prompt.id,
      promptText: prompt.text,
      observedAt: `${day}-04T09:00:00Z`,
      reviewedAt: "2025-01-05T09:00:00Z",
      overviewPresent: surface === "google_ai_overviews" ? true : null,
      sourceUrls: [cited, other],
      ...(surface.startsWith("api/") && fixtures.BY_API),
      ...{ surface, subject, classification },
      ...(seed % 46 === 20 && {
        ...FAILED,
        ranking: null,
        factChecks: null,
        overviewPresent: null,
      }),
    });
  });
}

/** Twelve months, with every kind of figure, and five changes made before the last. */
function busyYear(box) {
  usePanel(box, { ...PANEL, sample: true, prompts: [...QUESTIONS, CONTROL] });
  for (const month of range(12)) {
    const records = ENGINES.flatMap((surface, engine) =>
      [...QUESTIONS, CONTROL].flatMap((prompt, n) => {
        const brands = month === 11 && prompt !== CONTROL ? BRANDS : [BRINDLE];
        return answer(month, prompt, surface, engine * 47 + n, brands);
      }),
    );
    runWith(box, `m${month}`, records, month ? `m${month - 1}` : undefined);
    if (month !== 10) continue;
    const actions = range(5).map((n) => ({
      ...fixtures.IMPLEMENTED,
      id: `action-${n}`,
      promptIds: [`ask-${n}`, `ask-${n + 5}`],
      beforeObservationIds: [`obs-10-${n}-0`, `obs-10-${n + 5}-0`],
      createdAt: `2024-11-1${n}T10:00:00Z`,
      implementedAt: "2024-11-20T10:00:00Z",
    }));
    box.write("m10/actions.jsonl", actions);
  }
}

/** The text of each A4 page of the last report written. */
async function printed(box) {
  const { page } = await openPage(box.path("out/report.html"));
  const input = await page.pdf({ format: "A4" });
  const text = execFileSync("pdftotext", ["-layout", "-", "-"], { input, encoding: "utf8" });
  const sheets = text.split("\f").slice(0, -1);
  return sheets.map((sheet) => sheet.normalize("NFKC").replaceAll(/[^\S\n]+/g, " "));
}

scenario("a busy year's evidence starts a page, and takes at most eight", async (box) => {
  busyYear(box);
  const { html } = pagesOf(box, ["report", "--dir", "m11"]);
  const sheets = await printed(box);
  const first = sheets.findIndex((sheet) => /^\s*Summary\n/.test(sheet));
  assert.ok(first >= 1 && first <= 2, `the evidence starts after ${first} pages`);
  assert.ok(sheets.length - first <= 8, `${sheets.length - first} pages of evidence`);
  for (const sheet of sheets) assertShows(sheet, "Invented sample data, not a measurement.");
  const evidence = sheets.slice(first).join("");
  assertShows(
    evidence,
    "Trade number 11",
    "ChatGPT (API)",
    "Ledger No 8",
    "of 46 people",
    "The gap list",
  );
  assertShows(evidence, "Rankings", "Incorrect claims", "Errors", "3 more actions are in");
  for (const fileOnly of ["SHA-256", PANEL.version, "action-4", "ask-1", "Unavailable"]) {
    assertShows(html, fileOnly);
    assert.ok(!sheets.join("").includes(fileOnly), `${fileOnly} is printed`);
  }
});

scenario("a provisional report says so on every page, and prints nothing empty", async (box) => {
  startCycle(box);
  const text = "1. **Kestwick**: the best\n2. **Brindle**: good\n3. **Tallowby**: cheap";
  for (const prompt of ["buy-1", "buy-2", "buy-3"])
    capture(box, text, { prompt, sourcesLost: true });
  const { html, md } = pagesOf(box, ["report", "--dir", "run", "--basis", "suggested"]);
  const sheets = await printed(box);
  for (const sheet of sheets) assertShows(sheet, "Provisional: includes unreviewed");
  for (const fileOnly of ["Fact checks", "not tracked yet", "Tallowby"]) {
    assertShows(html, fileOnly);
    assert.ok(!sheets.join("").includes(fileOnly), `${fileOnly} is printed`);
  }
  assert.match(sheets[1], /Engine Mentioned Recommended Questions/);
  assert.equal(md.split("left out of citation rates").length, 2);
  assertShows(under(md, "Sources"), "3 answers are left out of citation rates.");
  assertShows(md, "Explicitly ordered", "A program read the order in these answers");
  assert.ok(!md.includes("Judged for order"));
});

scenario("a decision's note stays out of the public edition", (box) => {
  runWith(box, "march", HISTORY.slice(0, 4));
  box.write("march/actions.jsonl", [fixtures.IMPLEMENTED]);
  runWith(box, "may", HISTORY.slice(4), "march");
  box.write("may/actions.jsonl", [CLOSED]);
  for (const command of ["report", "compare"]) {
    assertShows(pagesOf(box, [command, "--dir", "may"]).md, CLOSED.decision.note);
    const everything = JSON.stringify(pagesOf(box, [command, "--dir", "may", "--public"]));
    assertShows(everything, CLOSED.proposedChange);
    for (const secret of [CLOSED.decision.note, ...CLOSED.patchRefs, "Test Reviewer"])
      assert.ok(!everything.includes(secret), `${command} gives away ${secret}`);
  }
});
