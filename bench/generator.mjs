// Valid journals of any size, with every kind of record that the rules admit.
import { GENERATED_PANEL, SUBJECTS } from "./generated-panel.mjs";
import { Random } from "./random.mjs";

/** @typedef {import("./generated-panel.mjs").Prompt} Prompt */
/** @typedef {ReturnType<typeof makeAttempt>} Attempt */

const HOUR = 3_600_000;
const CYCLE = 30 * 24 * HOUR;
const FIRST_CYCLE = Date.UTC(2024, 0, 8);
const OVERVIEWS = "google_ai_overviews";
const SETTINGS = [
  ["chatgpt_search", "not_disclosed", "public_interface", "fresh_logged_out"],
  ["chatgpt_search", "not_disclosed", "public_interface", "fresh_logged_in"],
  ["perplexity", "house-2", "public_interface", "fresh_logged_out"],
  [OVERVIEWS, "not_disclosed", "public_interface", "unknown"],
  ["api/vendor/search", "vendor-large", "api", "api_stateless"],
].map(([surface, model, collectionMethod, sessionContext]) => ({
  surface,
  model,
  collectionMethod,
  sessionContext,
}));
const PLACES = [
  { observedCountry: null, locationMethod: "unavailable" },
  { observedCountry: "CH", locationMethod: "explicit_ui" },
];
/** Escapes and characters beyond ASCII cost a parser time, so answers hold their share. */
const SENTENCES = [
  "Most small teams begin with a shared calendar and outgrow it within a year. ",
  "Reminders by text message cut missed appointments more than any other feature. ",
  "Check whether deposits, refunds and gift cards are part of the cheapest plan. ",
  "\n\n**What to compare**\n- staff rotas\n- waiting lists\n- data export\n",
  'Beware of "unlimited" plans that charge for each extra location. ',
  "L’abonnement démarre à 19 € par mois, sans engagement de durée. ",
  "A trial with real bookings says more than a demonstration does. ",
];
const UNREVIEWED = { classification: null, reviewedBy: null, reviewedAt: null };
const NO_ANSWER = { overviewPresent: null, rawResponse: null, sourceUrls: [], errorReason: null };
const NO_LABELS = { mentioned: false, recommended: false, citationUrls: [], identityCorrect: null };

/** @param {number} time */
const stamp = (time) => new Date(time).toISOString();

/**
 * @param {Random} random
 * @param {string} name
 * @param {Prompt} prompt
 * @param {number} start
 */
function makeAttempt(random, name, prompt, start) {
  return {
    id: `attempt-${name}`,
    sampleId: `sample-${name}`,
    sessionId: `session-${name}`,
    panelVersion: GENERATED_PANEL.version,
    promptId: prompt.id,
    promptText: prompt.text,
    language: prompt.language,
    market: prompt.market,
    observedAt: stamp(start + random.between(0, 72 * HOUR)),
    ...random.pick(SETTINGS),
    ...PLACES[Number(random.chance(0.15))],
    subject: prompt.intent === "identity" ? SUBJECTS[0] : random.pick(SUBJECTS),
    evidenceRefs: [`evidence/${name}.html`],
  };
}

/**
 * @param {Random} random
 * @param {number} length
 */
function makeProse(random, length) {
  let text = random.pick(SENTENCES);
  while (text.length < length) text += random.pick(SENTENCES);
  return text;
}

/**
 * @param {Random} random
 * @param {Attempt} attempt
 * @param {boolean} mentioned
 */
function makeRanking(random, { evidenceRefs }, mentioned) {
  if (random.chance(0.3)) return null;
  const listLength = random.chance(0.6) ? random.between(3, 8) : null;
  const subjectPosition = listLength && mentioned ? random.between(1, listLength) : null;
  return { explicitlyOrdered: listLength !== null, subjectPosition, listLength, evidenceRefs };
}

/**
 * @param {Random} random
 * @param {Attempt} attempt
 * @param {string[]} claims
 */
function makeFactChecks(random, { subject, observedAt }, claims) {
  if (random.chance(0.6)) return null;
  return claims.map((claim, index) => ({
    id: `fact-${index}`,
    claim,
    category: random.pick(["price", "feature", "category", "limit"]),
    verdict: random.pick(["correct", "correct", "incorrect", "unverifiable"]),
    referenceUrls: [`https://${subject.domain}/plans`],
    referenceVersion: observedAt.slice(0, 10),
    checkedAt: observedAt,
    evidenceRefs: ["evidence/plans.pdf"],
  }));
}

/**
 * @param {Random} random
 * @param {Attempt} attempt
 * @param {Prompt} prompt
 * @param {number} length
 */
function makeAnswer(random, attempt, prompt, length) {
  const { name, domain } = attempt.subject;
  const mentioned = random.chance(0.55);
  const claims = mentioned ? [`${name} takes deposits`, `${name} is free for one chair`] : [];
  const citationUrls = random.chance(0.3) ? [`https://www.${domain}/features`] : [];
  const otherUrls = Array.from(
    { length: random.between(2, 8) },
    (_, index) => `https://reviews${index}.example/booking/${random.between(1, 9999)}?ref=answer`,
  );
  return {
    overviewPresent: attempt.surface === OVERVIEWS ? true : null,
    rawResponse: [makeProse(random, length * (0.5 + random.next())), ...claims].join(". "),
    sourceUrls: [...otherUrls, ...citationUrls],
    classification: {
      mentioned,
      recommended: mentioned && random.chance(0.6),
      citationUrls,
      identityCorrect: prompt.intent === "identity" ? random.chance(0.8) : null,
    },
    ranking: makeRanking(random, attempt, mentioned),
    factChecks: makeFactChecks(random, attempt, claims),
  };
}

/**
 * @param {Random} random
 * @param {Attempt} attempt
 * @param {Prompt} prompt
 * @param {number} length
 */
function makeOutcome(random, attempt, prompt, length) {
  if (random.chance(0.05)) {
    const status = random.pick(["error", "unavailable"]);
    return { status, ...UNREVIEWED, errorReason: "The page never finished loading." };
  }
  const reviewedAt = stamp(Date.parse(attempt.observedAt) + HOUR);
  const review = { status: "valid", reviewedBy: "generator", reviewedAt };
  if (attempt.surface === OVERVIEWS && random.chance(0.3))
    return { ...review, overviewPresent: false, classification: NO_LABELS };
  return { ...review, ...makeAnswer(random, attempt, prompt, length) };
}

/**
 * Records of about 3.4 KB by default. Each cycle follows the one before and shares no id with it.
 * @param {{ records: number, seed?: number, cycle?: number, answerLength?: number }} options
 */
export function* generateJournal({ records, seed = 1, cycle = 0, answerLength = 2240 }) {
  const random = new Random(seed + cycle * 7919);
  for (let index = 0; index < records; index++) {
    const prompt = random.pick(GENERATED_PANEL.prompts);
    const attempt = makeAttempt(random, `${cycle}-${index}`, prompt, FIRST_CYCLE + cycle * CYCLE);
    yield { ...attempt, ...NO_ANSWER, ...makeOutcome(random, attempt, prompt, answerLength) };
  }
}
