import assert from "node:assert/strict";
import { openPage } from "../../support/browser.mjs";
import { addJudgements, judgement, opinion } from "../../support/judgements.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";
import { CLIENT, importHistory } from "../../support/tracked-history.mjs";

const [Q, INK, FERN] = [CLIENT, "Inkmoss", "Fernhollow"];
const LANGUAGES = ["en", "fr", "de", "es"];
let made = 0;

function briefOf(box, answer, options, ...flags) {
  const dir = importHistory(box, answer, { ...options, dir: `client${++made}` });
  const { out } = box.accepts(["report", "--brief", "--basis=suggested", "--dir", dir, ...flags]);
  return box.read(`${out}/report.md`);
}

/** Each brand is offered for so many of the questions. */
const shares =
  (counts) =>
  ({ question }) =>
    Object.keys(counts).filter((name) => question < counts[name]);
const headlineOf = (brief) => brief.match(/^## (.*)/m)[1];
const partsOf = (brief) => brief.match(/(?<=^### ).*/gm) ?? [];

scenario("the headline is true of every standing, and ties are ties", (box) => {
  const named = "Quillfern is named in";
  for (const [counts, headline] of [
    [
      { [Q]: 4, [INK]: 18, [FERN]: 2 },
      "20% of AI answers, second of 3 brands and well behind Inkmoss",
    ],
    [
      { [Q]: 8, [INK]: 12, [FERN]: 8 },
      "40% of AI answers, joint second of 3 brands, behind Inkmoss",
    ],
    [
      { [Q]: 9, [INK]: 10, [FERN]: 10 },
      "45% of AI answers, third of 3 brands and close behind Fernhollow and Inkmoss",
    ],
    [{ [Q]: 10, [INK]: 10 }, "50% of AI answers, level with Inkmoss in first place"],
    [{ [Q]: 20, [INK]: 5 }, "all 20 answers, first of 2 brands and ahead of Inkmoss"],
    [{ [Q]: 0, [INK]: 5 }, "none of the 20 answers, against 25% for Inkmoss"],
    [{ [Q]: 0, [INK]: 0 }, "none of the 20 answers, and nor is any rival"],
    [{ [Q]: 7 }, "35% of AI answers"],
  ]) {
    const rivals = Object.keys(counts).slice(1);
    const brief = briefOf(box, shares(counts), { rivals });
    assert.equal(headlineOf(brief), `${named} ${headline}`);
    assertShows(brief, "This is the first cycle", "(provisional)");
    assert.equal(partsOf(brief).includes("Who is named most"), rivals.length > 0);
    assert.doesNotMatch(brief, /Is it moving|Engine by|Topic by|last change|come from|nan/);
  }
});

scenario("too few questions give counts, and half a cycle says so", (box) => {
  const upTo = (count) => (at) => (at.question < count ? shares({ [Q]: 2 })(at) : null);
  const few = briefOf(box, upTo(3));
  assertShows(few, "named in 2 of 3 answers, on too few questions to give a rate");
  assert.doesNotMatch(few, /%|Answer \d|Add the rivals/);
  assertShows(briefOf(box, upTo(10)), "20% of AI answers", "10 answers to 10 of the 20 questions");
  assert.equal(headlineOf(briefOf(box, upTo(0))), "Quillfern is not measured");
});

scenario("the headline says whose answers it counts, where an engine is left out", (box) => {
  const options = { engines: ["Gemini", "Perplexity"], questions: 5 };
  const oneFails =
    (brands) =>
    ({ engine, question }) =>
      engine === "Gemini" ? brands : question ? [INK] : null;
  const more = () => ({ sources: "https://quillfern.example/a" });
  for (const [brands, changes, headline] of [
    [[Q], {}, "Quillfern is named in all 5 answers, first of 2 brands and ahead of Inkmoss"],
    [[], {}, "Quillfern is named in none of the 5 answers, and nor is any rival"],
    [[], { more, rivals: [] }, "the site of Quillfern is cited in all 5 answers"],
  ])
    assert.equal(
      headlineOf(briefOf(box, oneFails(brands), { ...options, ...changes })),
      `On Gemini, ${headline}`,
    );
});

scenario("an outage is said, and is no movement; a real rise is one", (box) => {
  const options = { engines: ["ChatGPT", "Perplexity", "Gemini"], cycles: 3, questions: 30 };
  const usual = { ChatGPT: 1, Gemini: 12, Perplexity: 27 };
  const steady = (at) => shares({ [Q]: usual[at.engine], [INK]: 20 })(at);
  const outage = briefOf(
    box,
    (at) => (at.engine === "Perplexity" && at.cycle === 2 ? null : steady(at)),
    options,
  );
  assertShows(
    outage,
    "It has not moved since 10 Feb.",
    "Perplexity gave no answer in this cycle",
    "seldom or never named on ChatGPT",
  );
  assert.deepEqual(outage.match(/(?<=^\| 10 \w+ \| )\d+%/gm), ["22%", "22%", "22%"]);
  const rise = briefOf(box, (at) => (at.cycle === 2 ? [Q] : steady(at)), options);
  assertShows(
    rise,
    "Over the longer run it has clearly risen: like for like, from 44% on 10 Jan to 100%.",
    "Since 10 Feb it has risen from 44% to 100%, which is more than answers vary",
  );
});

scenario("it quotes what is repeated, and leads to the weak topic and the gap", (box) => {
  const answer = ({ question }) =>
    question >= 10
      ? "Try Inkmoss."
      : `Try Quillfern.\n\n- **Quillfern** is ${question % 2 ? "really " : ""}the simplest tool for sending reminders.\n` +
        `- Quillfern plans start at $${question < 3 ? 19 : 100 + question} a month.`;
  const more = ({ question }) => ({
    topic: question < 10 ? "Reminders" : "Agencies",
    sources: `https://guide.example/${question < 10 ? "all" : "best?from=ai"}${question < 16 ? "" : " https://inkmoss.example/"}`,
  });
  const brief = briefOf(box, answer, { more });
  assert.deepEqual(partsOf(brief), [
    "Who is named most",
    "Topic by topic",
    "What the engines say",
    "What to do next",
    "Where the answers come from",
  ]);
  assertShows(
    brief,
    /“Quillfern is the simplest tool for sending reminders.” .* in 10 answers/,
    /“Quillfern plans start at \\\$19 a month.” .* in 3 answers/,
    "Answer 4 questions on “Agencies”. 4 answers there cite a rival’s site, and none that of",
    "| guide.example | 20 of 20 |",
    /guide.example\/best\S+ if it is not there. 10 answers that name a rival and not Quillfern cite it/,
  );
  assert.doesNotMatch(briefOf(box, answer, { more }, "--public"), /simplest|from=ai/);
});

scenario("citations lead where a site is cited far more than it is named", (box) => {
  const more = ({ question }) => ({ sources: question < 16 ? "https://quillfern.example/a" : "" });
  const brief = briefOf(box, shares({ [Q]: 1, [INK]: 9 }), { more });
  assert.match(headlineOf(brief), /^The site of Quillfern is cited in 80% of AI answers, first/);
  assertShows(brief, /Its site cited:.*\n.*Mentioned:\*\* 5%/, "Who is cited most");
});

function importCrowdedClient(box) {
  const long = (word) => `${word} Amalgamated International Bookkeeping Services`;
  const rivals = [...Array(50).keys()].map((number) => long(`Rival${number}x`));
  const said = (what) =>
    `${long(Q)} ${`is ${what} for `.repeat(10)}${what}ish ${what}ful ${what}less.`;
  const answer = ({ question, engine, cycle }) =>
    engine === "Claude" && cycle
      ? null
      : [
          `Try ${rivals.slice(0, 9).join(", ")}.`,
          ...(question % 4 ? [] : ["quick", "cheap", "sound"].map(said)),
        ].join("\n\n");
  const more = ({ question }) => ({
    topic: long(`Topic${question % 7}`),
    sources: `https://${"long-".repeat(9)}${question % 6}.example/${"path/".repeat(20)}`,
  });
  const engines = [
    "ChatGPT",
    "Perplexity",
    "Gemini",
    "Copilot",
    "Claude",
    "Google AI Mode",
    "Google AI Overviews",
  ];
  return importHistory(box, answer, {
    client: long(Q),
    rivals,
    engines,
    more,
    cycles: 3,
    questions: 21,
  });
}

/** Gives the client's mentions in the latest cycle every tone, and long reasons on both sides. */
function judgeLatest(box, dir) {
  const run = `${dir}/${box.readJson(`${dir}/client.json`).runs.at(-1).dir}`;
  const [{ id: subjectId }] = box.readJson(`${dir}.json`);
  const answers = box.readRecords(`${run}/captures.jsonl`).filter(({ text }) => text?.includes(Q));
  const judged = answers.map(({ id, text }, at) => {
    const quotes = text.split("\n\n").slice(1);
    const reasons = ["fit", "ease", "fit", "availability"].map((topic, place) => {
      return { topic, inFavour: place < 2, quote: quotes[place % 3] };
    });
    const tone = ["positive", "neutral", "mixed", "negative"][at % 4];
    return judgement(id, [opinion(subjectId, quotes[0], { tone, reasons })]);
  });
  addJudgements(box, run, judged);
}

scenario("the longest names and 50 rivals fit two pages and 700 words", async (box) => {
  const dir = importCrowdedClient(box);
  for (const language of LANGUAGES) {
    if (language === "de") judgeLatest(box, dir);
    const flags = ["--brief", "--basis=suggested", "--format=html", "--lang", language];
    const { out } = box.accepts(["report", "--dir", dir, "--out", language, ...flags]);
    const { page, incidents } = await openPage(box.path(`${out}/report.html`));
    if (language === "en") {
      await page.locator(".lines .step").first().focus();
      assertShows(
        (await page.locator(".readout:visible").allTextContents()).join(),
        "10 Jan",
        "29%",
      );
    }
    if (language === "de") assertShows(await page.content(), "Der Ton ist für");
    await page.emulateMedia({ media: "print" });
    const words = (await page.locator("body").innerText()).split(/\s+/).length;
    const pages = (await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g);
    assert.ok(words > 400 && words <= 700, `${language}: ${words} words`);
    assert.deepEqual([language, pages.length, incidents], [language, 2, []]);
    await page.close();
  }
});
