// The invented brands and questions that generated journals are about.

/** @typedef {ReturnType<typeof makePrompt>} Prompt */

const KIND = "booking_tool";
const LOCALES = [
  { language: "en", market: "GB", opening: "Which booking tool suits" },
  { language: "fr", market: "FR", opening: "Quel outil de réservation convient à" },
];

export const SUBJECTS = ["Marlowick", "Tessary", "Onvelle"].map((name) => ({
  id: name.toLowerCase(),
  name,
  kind: KIND,
  domain: `${name.toLowerCase()}.example`,
}));

/**
 * @param {string} cohort
 * @param {(typeof LOCALES)[number]} locale
 * @param {number} number
 */
function makePrompt(cohort, { language, market, opening }, number) {
  const buyingIntent = number % 3 ? "commercial" : "informational";
  return {
    id: `${cohort}-${language}-${number}`,
    text: `${opening} ${cohort} #${number}?`,
    cohort,
    intent: cohort === "brand" ? "identity" : buyingIntent,
    language,
    market,
    subjectKind: KIND,
  };
}

/**
 * @param {string} cohort
 * @param {number} count questions in each language
 */
const makeCohort = (cohort, count) =>
  LOCALES.flatMap((locale) =>
    Array.from({ length: count }, (_, index) => makePrompt(cohort, locale, index + 1)),
  );

export const GENERATED_PANEL = {
  version: "generated.v1",
  recordShape: 2,
  sample: true,
  identitySubject: SUBJECTS[0],
  prompts: [
    ...["clinics", "salons", "studios"].flatMap((cohort) => makeCohort(cohort, 10)),
    ...makeCohort("brand", 5),
  ],
};
