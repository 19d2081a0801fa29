// A large run for the workbench: captures of invented answers, some of them reviewed.
import fs from "node:fs";
import { GENERATED_PANEL } from "./generated-panel.mjs";
import * as bench from "./measure.mjs";
import { Random } from "./random.mjs";

export const SUBJECTS = ["Marlowick", "Tessary", "Onvelle", "Quillon", "Bredan"].map((name) => ({
  id: name.toLowerCase(),
  name,
  kind: GENERATED_PANEL.prompts[0].subjectKind,
  domain: `${name.toLowerCase()}.example`,
}));
export const SURFACES = ["chatgpt_search", "perplexity", "gemini"];

const COMMON = "the a and for with of to is it that booking tool small team price best".split(" ");
const SYLLABLES = "ba ké lo mi nu pra sœ ti vo wen zar dus".split(" ");
const PROMPTS = GENERATED_PANEL.prompts.filter(({ intent }) => intent !== "identity");
const NO_LOCALE = { country: null, language: null, device: null };

/** @param {number} rank */
const spell = (rank) =>
  [...rank.toString(SYLLABLES.length)].map((digit) => SYLLABLES[parseInt(digit, 36)]).join("");

/** From the commonest, which are in every answer, to the rarest. */
export const WORDS = [...COMMON, ...Array.from({ length: 20_000 }, (_, rank) => spell(rank + 12))];

/**
 * A word's frequency is inverse to its rank, as in a language.
 * @param {Random} random
 */
export const drawWord = (random) =>
  WORDS[Math.floor(WORDS.length ** (random.between(0, 999_999) / 1e6)) - 1];

/**
 * @param {Random} random
 * @param {number} number
 */
function makeCapture(random, number) {
  const named = Array.from({ length: 4 }, () => random.pick(SUBJECTS));
  const sentence = () => Array.from({ length: 20 }, () => drawWord(random)).join(" ") + ".";
  const items = named.map(({ name }) => `- **${name}**: ${sentence()} ${sentence()} ${sentence()}`);
  return {
    id: `c-${number}`,
    sessionId: `s-${number}`,
    sessionNumber: number + 1,
    sessionContext: "fresh_logged_out",
    promptId: random.pick(PROMPTS).id,
    observedAt: new Date(Date.UTC(2024, 0, 8) + number * 20_000).toISOString(),
    surface: random.pick(SURFACES),
    model: "not_disclosed",
    collectionMethod: "public_interface",
    locationMethod: "unavailable",
    sample: true,
    source: { adapter: "markdown", requestId: null },
    context: { requested: NO_LOCALE, confirmed: NO_LOCALE },
    outcome: "answered",
    reason: null,
    text: `${sentence()}\n\n${items.join("\n")}\n\nI recommend ${named[0].name}.`,
    searched: null,
    searchQueries: null,
    sources: named.map(({ name, domain }, index) => {
      const url = `https://${domain}/page-${index}`;
      return { id: `s${index + 1}`, url, host: domain, title: name, passage: null, cited: true };
    }),
    claims: [],
    organic: null,
    coverage: null,
    evidenceRefs: [`evidence/${number}.md`],
    limitations: [],
    provider: null,
  };
}

/**
 * @param {ReturnType<typeof makeCapture>} capture
 * @param {(typeof SUBJECTS)[number]} subject
 */
function observe(capture, subject) {
  const { sessionId, promptId, observedAt, surface, model, text, evidenceRefs } = capture;
  const { sessionContext, collectionMethod, locationMethod } = capture;
  const prompt = PROMPTS.find(({ id }) => id === promptId) ?? PROMPTS[0];
  const sourceUrls = capture.sources.map(({ url }) => url);
  return {
    id: `${capture.id}/${subject.id}`,
    sampleId: `${sessionId}/${promptId}/${subject.id}`,
    ...{ sessionId, promptId, observedAt, surface, model, evidenceRefs, subject, sourceUrls },
    ...{ sessionContext, collectionMethod, locationMethod, observedCountry: null },
    ...{ promptText: prompt.text, language: prompt.language, market: prompt.market },
    panelVersion: GENERATED_PANEL.version,
    status: "valid",
    errorReason: null,
    overviewPresent: null,
    rawResponse: text,
    classification: {
      mentioned: text.includes(subject.name),
      recommended: text.endsWith(`${subject.name}.`),
      citationUrls: sourceUrls.filter((url) => url.includes(subject.domain)),
      identityCorrect: null,
    },
    reviewedBy: "Benchmark",
    reviewedAt: observedAt,
  };
}

/** @param {number} count */
function* captures(count) {
  const random = new Random(1);
  for (let number = 0; number < count; number++) yield makeCapture(random, number);
}

/** @param {number} count */
function* observations(count) {
  for (const capture of captures(count)) yield* SUBJECTS.map((each) => observe(capture, each));
}

/**
 * @param {string} dir
 * @param {number} count captures, of which the first half is reviewed
 */
export function makeRun(dir, count) {
  fs.writeFileSync(`${dir}.json`, JSON.stringify(GENERATED_PANEL));
  bench.runOrThrow([bench.GEOLOOP, "init", "--dir", dir, "--panel", `${dir}.json`]);
  fs.writeFileSync(`${dir}/subjects.json`, JSON.stringify(SUBJECTS));
  bench.writeJournal(`${dir}/captures.jsonl`, captures(count));
  bench.writeJournal(`${dir}/observations.jsonl`, observations(count / 2));
}
