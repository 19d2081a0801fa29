// Pages in another language: whole, with its own plurals and order, on a system with no locale.
import assert from "node:assert/strict";
import { march, MENTIONED } from "../../support/fixtures.mjs";
import { forBoth, pagesOf, runWith } from "../../support/runs.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";

const REPORT = ["report", "--dir", "run"];
const FRENCH = ["--lang", "fr"];

scenario("a translated page holds none of the English page's sentences", (box) => {
  const { dir } = box.accepts(["demo"]);
  // The public edition quotes no answer, so only the questions and the actions stay as they were.
  const data = box.read(`${dir}/may/panel.json`) + box.read(`${dir}/may/actions.jsonl`);
  const sentences = (html) =>
    [...html.matchAll(/>([^<>&{]+ (?:the|of|is|are|and|not) [^<>&{]+)</g)].map(([, text]) => text);
  for (const command of [
    ["report", "--basis=corrected"],
    ["report", "--basis=audited"],
    ["compare"],
    ["trend"],
  ]) {
    const page = [...command, "--dir", `${dir}/may`, "--public"];
    const english = sentences(pagesOf(box, page).html).filter((text) => !data.includes(text));
    assert.ok(english.length > 20);
    // A text that the code does not mark is English in every language, so one page is enough.
    for (const code of command[0] === "compare" ? ["fr", "de", "es"] : ["fr"]) {
      const { html } = pagesOf(box, [...page, "--lang", code]);
      assertShows(html, `<html lang="${code}"`);
      assert.deepEqual(
        english.filter((text) => html.includes(`>${text}<`)),
        [],
      );
    }
  }
  // Each language joins the headline, and spaces a percentage, in its own way.
  const brief = ["report", "--brief", "--basis=audited", "--dir", `${dir}/april`];
  const inLanguage = (code) => pagesOf(box, [...brief, "--lang", code]).md;
  assertShows(
    inLanguage("de"),
    /in \d+\u00a0% der KI-Antworten genannt: Platz\u00a02 von 4 Marken, /,
  );
  assertShows(
    inLanguage("es"),
    /el \d+\u00a0% de las respuestas de IA: segundo puesto de 4 marcas, /,
  );
});

scenario("each language has its own plural rule, and its own count that decides", (box) => {
  const cases = [
    [[{}], "0 of 1 answer,", "0 réponse sur 1,"],
    [[MENTIONED], "1 of 1 answer,", "1 réponse sur 1,"],
    [[{}, {}], "0 of 2 answers,", "0 réponse sur 2,"],
    [[MENTIONED, {}], "1 of 2 answers,", "1 réponse sur 2,"],
    [[MENTIONED, MENTIONED], "2 of 2 answers,", "2 réponses sur 2,"],
  ];
  for (const [index, [records, english, french]] of cases.entries()) {
    runWith(box, `run${index}`, march(...records));
    const report = ["report", "--dir", `run${index}`];
    assertShows(pagesOf(box, report).md, english);
    assertShows(pagesOf(box, [...report, ...FRENCH]).md, french);
  }
});

scenario("a translation may put the placeholders in another order", (box) => {
  runWith(box, "run", march(...forBoth(1, "", "named")));
  assertShows(pagesOf(box, REPORT).md, "On Perplexity: 1 answer to 1 of the 5 questions.");
  assertShows(
    pagesOf(box, [...REPORT, ...FRENCH]).md,
    "1 réponse à 1 des 5 questions, sur Perplexity.",
  );
});

scenario("the system's locale plays no part, and the memo's blank parts are translated", (box) => {
  runWith(box, "run", march(MENTIONED));
  const memo = (name, flags, locale) => {
    const env = { LC_ALL: locale, LANGUAGE: locale };
    box.accepts(["memo", "--dir", "run", "--out", name, ...flags], { env });
    return box.read(name);
  };
  assertShows(memo("fr.md", FRENCH, "C"), "Note de décision mensuelle", "## 8. Le mois prochain");
  assertShows(memo("en.md", [], "fr_FR.UTF-8"), "Monthly decision memo", "## 8. Next month");
});
