// A small invented study of invoicing tools. Each builder gives a sound record; a test states only
// what differs.

const KIND = "invoicing_tool";
export const BRINDLE = { id: "brindle", name: "Brindle", kind: KIND, domain: "brindle.example" };
export const KESTWICK = {
  id: "kestwick",
  name: "Kestwick",
  kind: KIND,
  domain: "kestwick.example",
};

export const PANEL = {
  version: "invoicing.v1",
  recordShape: 2,
  sample: false,
  identitySubject: BRINDLE,
  prompts: [
    ["buy-1", "What should a plumber send invoices with?", "trades", "commercial", "en", "GB"],
    ["buy-2", "Which billing app works offline?", "trades", "commercial", "en", "GB"],
    ["buy-3", "Cheapest way to chase late payers?", "trades", "commercial", "en", "GB"],
    ["learn-1", "What must an invoice state?", "trades", "informational", "en", "GB"],
    ["achat-1", "Quel logiciel pour un café ?", "shops", "commercial", "fr", "FR"],
    ["who-1", "What does Brindle do?", "brand", "identity", "en", "GB"],
  ].map(([id, text, cohort, intent, language, market]) => {
    return { id, text, cohort, intent, language, market, subjectKind: KIND };
  }),
};

export const PLANS_URL = "https://brindle.example/plans";
export const BLOG_URL = "https://tradetalk.example/invoicing";

export const labels = (changes) => ({
  mentioned: false,
  recommended: false,
  citationUrls: [],
  identityCorrect: null,
  ...changes,
});

/** A valid answer, observed in March, that leaves the subject out. */
export function observation(number, changes = {}) {
  const prompt = PANEL.prompts.find(({ id }) => id === changes.promptId) ?? PANEL.prompts[0];
  return {
    id: `obs-${number}`,
    sampleId: `sample-${number}`,
    sessionId: `session-${number}`,
    sessionContext: "fresh_logged_in",
    panelVersion: PANEL.version,
    promptId: prompt.id,
    promptText: prompt.text,
    language: prompt.language,
    market: prompt.market,
    observedAt: "2024-03-04T09:00:00Z",
    surface: "perplexity",
    model: "house-1",
    collectionMethod: "public_interface",
    observedCountry: "GB",
    locationMethod: "account_setting",
    subject: BRINDLE,
    status: "valid",
    errorReason: null,
    overviewPresent: null,
    rawResponse: "Brindle is £9 a month. It works offline, and sends reminders — déjà vu 🧾.",
    sourceUrls: [BLOG_URL, PLANS_URL],
    evidenceRefs: ["evidence/answer.html"],
    classification: labels(),
    reviewedBy: "Test Reviewer",
    reviewedAt: "2024-03-05T09:00:00Z",
    ...changes,
  };
}

export const MENTIONED = { classification: labels({ mentioned: true }) };
export const RECOMMENDED = { classification: labels({ mentioned: true, recommended: true }) };
export const IN_MAY = { observedAt: "2024-05-06T09:00:00Z", reviewedAt: "2024-05-07T09:00:00Z" };
export const OVERVIEW = { surface: "google_ai_overviews", overviewPresent: true };
export const NO_OVERVIEW = {
  ...OVERVIEW,
  overviewPresent: false,
  rawResponse: null,
  sourceUrls: [],
};
export const BY_API = {
  surface: "api/vendor/search",
  collectionMethod: "api",
  sessionContext: "api_stateless",
};
export const FAILED = {
  status: "error",
  errorReason: "The page stayed blank.",
  rawResponse: null,
  sourceUrls: [],
  classification: null,
  reviewedBy: null,
  reviewedAt: null,
};

export const cited = (url) => ({
  sourceUrls: [url],
  classification: labels({ citationUrls: [url] }),
});
export const sampleOf = (number) => ({
  sampleId: `sample-${number}`,
  sessionId: `session-${number}`,
});
export const control = (identityCorrect) => ({
  promptId: "who-1",
  classification: labels({ mentioned: true, identityCorrect }),
});

/** An answer whose list is ordered exactly when it has a length. */
export function ranked(subjectPosition, listLength, evidenceRefs = ["evidence/answer.html"]) {
  const explicitlyOrdered = listLength !== null;
  return {
    ...MENTIONED,
    ranking: { explicitlyOrdered, subjectPosition, listLength, evidenceRefs },
  };
}

export function checked(...facts) {
  const claims = ["£9 a month", "works offline", "sends reminders", "déjà vu"];
  const factChecks = facts.map((changes, index) => ({
    id: `fact-${index}`,
    claim: claims[index],
    category: "price",
    verdict: "correct",
    referenceUrls: [PLANS_URL],
    referenceVersion: "Price list of March 2024",
    checkedAt: "2024-03-05T08:00:00Z",
    evidenceRefs: ["evidence/plans.pdf"],
    ...changes,
  }));
  return { ...MENTIONED, factChecks };
}

/** obs-1, obs-2… */
export const march = (...changes) => changes.map((each, index) => observation(index + 1, each));
/** obs-51, obs-52… */
export const may = (...changes) =>
  changes.map((each, index) => observation(index + 51, { ...IN_MAY, ...each }));

/** What the actions below refer to. */
export const HISTORY = [
  ...march({}, FAILED, { promptId: "buy-2" }, { subject: KESTWICK }),
  ...may(MENTIONED, FAILED, { promptId: "buy-2" }),
];

export const PLANNED = {
  id: "a1",
  panelVersion: PANEL.version,
  subjectId: BRINDLE.id,
  promptIds: ["buy-1"],
  beforeObservationIds: ["obs-1"],
  url: PLANS_URL,
  proposedChange: "Add a page for plumbers.",
  status: "planned",
  createdAt: "2024-03-20T10:00:00Z",
  patchRefs: [],
  implementedAt: null,
  retestObservationIds: [],
  decision: null,
};
export const IMPLEMENTED = {
  ...PLANNED,
  status: "implemented",
  patchRefs: ["release 41"],
  implementedAt: "2024-04-02T10:00:00Z",
};
export const RETESTED = { ...IMPLEMENTED, status: "retested", retestObservationIds: ["obs-51"] };
export const CLOSED = {
  ...RETESTED,
  status: "closed",
  decision: { outcome: "keep", note: "Now named.", decidedAt: "2024-05-20T10:00:00Z" },
};
