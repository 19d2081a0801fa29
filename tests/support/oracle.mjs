// The metric definitions, written as plainly as possible, to hold the program's tallies against.
import { GENERATED_PANEL } from "../../bench/generated-panel.mjs";
import { rate } from "./expect.mjs";

const PROMPTS = GENERATED_PANEL.prompts;
const promptOf = (record) => PROMPTS.find(({ id }) => id === record.promptId);
const validOf = (records) => records.filter(({ status }) => status === "valid");
const questionsOf = (records) => new Set(records.map(({ promptId }) => promptId));
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

function promptKey({ subjectKind, intent, cohort, language, market }, level) {
  const pooled = { subjectKind, control: intent === "identity" };
  return level === "summary" ? pooled : { ...pooled, cohort, intent, language, market };
}

function keyOf(record, level) {
  const { surface, model, collectionMethod, sessionContext, observedCountry, locationMethod } =
    record;
  return {
    ...{ subjectId: record.subject.id, subjectDomain: record.subject.domain },
    ...{ surface, model, collectionMethod, sessionContext, observedCountry, locationMethod },
    ...promptKey(promptOf(record), level),
    ...(level === "daily" && { day: new Date(record.observedAt).toISOString().slice(0, 10) }),
  };
}

function groupBy(items, describe) {
  const groups = new Map();
  for (const item of items) {
    const name = JSON.stringify(describe(item));
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name).push(item);
  }
  return groups;
}

const any = () => true;
const mentioned = (record) => record.classification.mentioned;
const recommended = (record) => record.classification.recommended;
const cites = (record) => record.classification.citationUrls.length > 0;
const commercial = (record) => promptOf(record).intent === "commercial";
const shown = (record) => record.overviewPresent === true;
const ordered = (record) => commercial(record) && record.ranking?.explicitlyOrdered;
const verdictOf = (record) => record.classification.identityCorrect;

/** Each rate as [who counts, among whom]. */
const RATES = {
  mention: [mentioned, any],
  citation: [cites, any],
  recommendation: [recommended, commercial],
  identityAccuracy: [verdictOf, (record) => verdictOf(record) !== null],
  overviewTrigger: [shown, (record) => record.overviewPresent !== null],
  mentionGivenOverview: [mentioned, shown],
  citationGivenOverview: [cites, shown],
  recommendationGivenOverview: [recommended, (record) => shown(record) && commercial(record)],
  rankingReviewed: [(record) => record.ranking, commercial],
  rankingOrdered: [ordered, (record) => commercial(record) && record.ranking],
  topThree: [(record) => [1, 2, 3].includes(record.ranking.subjectPosition), ordered],
  factsReviewed: [(record) => record.factChecks, any],
};

function rateOver(records, [counts, among]) {
  const eligible = records.filter(among);
  return rate(eligible.filter(counts).length, eligible.length);
}

function tallyVerdicts(facts) {
  const count = (wanted) => facts.filter(({ verdict }) => verdict === wanted).length;
  return {
    correct: count("correct"),
    incorrect: count("incorrect"),
    unverifiable: count("unverifiable"),
  };
}

function factFigures(valid) {
  const facts = valid.flatMap((record) => record.factChecks ?? []);
  const { correct, incorrect } = tallyVerdicts(facts);
  const categories = ["price", "feature", "category", "limit"].map((name) => [
    name,
    tallyVerdicts(facts.filter(({ category }) => category === name)),
  ]);
  return {
    factAccuracy: rate(correct, correct + incorrect),
    facts: Object.fromEntries(categories),
  };
}

function reportRow(records, level) {
  const valid = validOf(records);
  const peers = groupBy(PROMPTS, (prompt) => promptKey(prompt, level));
  const fitting = peers.get(JSON.stringify(promptKey(promptOf(records[0]), level)));
  return {
    key: keyOf(records[0], level),
    attempts: records.length,
    valid: valid.length,
    errors: records.filter(({ status }) => status === "error").length,
    unavailable: records.filter(({ status }) => status === "unavailable").length,
    nonMentions: valid.filter((record) => !mentioned(record)).length,
    coverage: rate(questionsOf(valid).size, fitting.length),
    ...mapValues(RATES, (definition) => rateOver(valid, definition)),
    ...factFigures(valid),
    ...(level !== "summary" && { observationIds: records.map(({ id }) => id) }),
  };
}

export function expectedReportRows(records, level) {
  const groups = groupBy(records, (record) => keyOf(record, level));
  return [...groups.values()].map((group) => reportRow(group, level));
}

/** The valid records of each period, for every group and question that has any. */
function byQuestion(before, after) {
  const describe = (record) => [keyOf(record, "groups"), record.promptId];
  const periods = mapValues({ before, after }, (records) => groupBy(validOf(records), describe));
  const names = new Set([...periods.before.keys(), ...periods.after.keys()]);
  return [...names].map((name) => mapValues(periods, (groups) => groups.get(name)));
}

function changeOver(pairs, definition) {
  const rates = pairs
    .map((pair) => mapValues(pair, (records) => rateOver(records, definition).rate))
    .filter(({ before, after }) => before !== null && after !== null);
  if (!rates.length) return { questions: 0, before: null, after: null, change: null };
  const mean = (period) => rates.reduce((sum, each) => sum + each[period], 0) / rates.length;
  const [before, after] = [mean("before"), mean("after")];
  return { questions: rates.length, before, after, change: after - before };
}

function comparisonRow(pairs, level) {
  const { mention, citation, recommendation, identityAccuracy, overviewTrigger, topThree } = RATES;
  const changes = {
    mention,
    citation,
    recommendation,
    identityAccuracy,
    overviewTrigger,
    topThree,
  };
  const { rankingReviewed, rankingOrdered } = RATES;
  const pooled = {
    before: pairs.flatMap(({ before }) => before),
    after: pairs.flatMap(({ after }) => after),
  };
  return {
    key: keyOf(pooled.before[0], level),
    pairedQuestions: pairs.length,
    ...mapValues(changes, (definition) => changeOver(pairs, definition)),
    ...mapValues({ rankingReviewed, rankingOrdered }, (definition) =>
      mapValues(pooled, (records) => rateOver(records, definition)),
    ),
  };
}

export function expectedComparisonRows(before, after, level) {
  const pairs = byQuestion(before, after).filter((each) => each.before && each.after);
  const groups = groupBy(pairs, (pair) => keyOf(pair.before[0], level));
  return [...groups.values()].map((group) => comparisonRow(group, level));
}

export function expectedUnmatched(before, after) {
  const lonely = byQuestion(before, after).filter((each) => !each.before || !each.after);
  return lonely.map((each) => {
    const period = each.before ? "before" : "after";
    const [record] = each[period];
    return { period, key: keyOf(record, "groups"), promptId: record.promptId };
  });
}
