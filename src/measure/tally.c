#include "measure/tally.h"

const Metric MAIN_METRICS[MAIN_METRIC_COUNT] = {METRIC_MENTION, METRIC_RECOMMENDATION,
                                                METRIC_CITATION};

#define OF_LABEL(id) (&LABELS[id].metric)
#define DEFINED(...) (&(const MetricDefinition){__VA_ARGS__})

static const MetricDefinition *const DEFINITIONS[METRICS] = {
    [METRIC_COVERAGE] = DEFINED("coverage"),
    [METRIC_MENTION] = OF_LABEL(LABEL_MENTIONED),
    [METRIC_CITATION] = OF_LABEL(LABEL_CITED),
    [METRIC_RECOMMENDATION] = OF_LABEL(LABEL_RECOMMENDED),
    [METRIC_IDENTITY_ACCURACY] = OF_LABEL(LABEL_IDENTITY),
    [METRIC_OVERVIEW_TRIGGER] =
        DEFINED("overviewTrigger", MARK_OVERVIEW_SOUGHT, MARK_OVERVIEW_SHOWN),
    [METRIC_MENTION_GIVEN_OVERVIEW] =
        DEFINED("mentionGivenOverview", MARK_OVERVIEW_SHOWN, MARK_MENTIONED),
    [METRIC_CITATION_GIVEN_OVERVIEW] =
        DEFINED("citationGivenOverview", MARK_OVERVIEW_SHOWN | MARK_SOURCES_KNOWN, MARK_CITED),
    [METRIC_RECOMMENDATION_GIVEN_OVERVIEW] = DEFINED(
        "recommendationGivenOverview", MARK_OVERVIEW_SHOWN | MARK_COMMERCIAL, MARK_RECOMMENDED),
    [METRIC_RANKING_REVIEWED] = DEFINED("rankingReviewed", MARK_COMMERCIAL, MARK_RANKING_REVIEWED),
    [METRIC_RANKING_ORDERED] = OF_LABEL(LABEL_ORDERED),
    [METRIC_TOP_THREE] = OF_LABEL(LABEL_TOP_THREE),
    [METRIC_OWN_SITE_CITATION] =
        DEFINED("ownSiteCitation", MARK_HAS_SITES | MARK_SOURCES_KNOWN, MARK_SITE_CITED),
    [METRIC_FACTS_REVIEWED] = OF_LABEL(LABEL_FACTS_CHECKED),
    [METRIC_FACT_ACCURACY] = DEFINED("factAccuracy"),
};

const char *metric_name(Metric metric) {
    return DEFINITIONS[metric]->name;
}

const MetricDefinition *metric_definition(Metric metric) {
    return DEFINITIONS[metric];
}

void rate_add(Rate *sum, Rate more) {
    sum->count += more.count;
    sum->of += more.of;
}

static Rate marked_rate(unsigned marks, Metric metric) {
    bool eligible = (marks & DEFINITIONS[metric]->needs) == DEFINITIONS[metric]->needs;
    return (Rate){eligible & ((marks & DEFINITIONS[metric]->hit) != 0), eligible};
}

static Rate accuracy_of(const FactCounts *facts) {
    Rate accuracy = {0};
    for (int category = 0; facts && category < FACT_CATEGORIES; category++) {
        const uint32_t *verdicts = facts->count[category];
        accuracy.count += verdicts[VERDICT_CORRECT];
        accuracy.of += verdicts[VERDICT_CORRECT] + verdicts[VERDICT_INCORRECT];
    }
    return accuracy;
}

Rate attempt_rate(const ObservationEntry *attempt, Metric metric) {
    if (attempt->status != STATUS_VALID)
        return (Rate){0};
    return metric == METRIC_FACT_ACCURACY ? accuracy_of(attempt->facts)
                                          : marked_rate(attempt->marks, metric);
}

static void add_facts(FactCounts *sum, const FactCounts *more) {
    for (int category = 0; category < FACT_CATEGORIES; category++)
        for (int verdict = 0; verdict < VERDICTS; verdict++)
            sum->count[category][verdict] += more->count[category][verdict];
}

void tally_add(Tally *tally, const ObservationEntry *attempt) {
    tally->attempts++;
    tally->errors += attempt->status == STATUS_ERROR;
    tally->unavailable += attempt->status == STATUS_UNAVAILABLE;
    if (attempt->status != STATUS_VALID)
        return;
    tally->valid++;
#pragma GCC unroll 16
    for (Metric metric = METRIC_MENTION; metric <= METRIC_FACTS_REVIEWED; metric++)
        rate_add(&tally->rates[metric], marked_rate(attempt->marks, metric));
    if (attempt->facts) {
        add_facts(&tally->facts, attempt->facts);
        rate_add(&tally->rates[METRIC_FACT_ACCURACY], accuracy_of(attempt->facts));
    }
}

void tally_merge(Tally *sum, const Tally *more) {
    sum->attempts += more->attempts;
    sum->valid += more->valid;
    sum->errors += more->errors;
    sum->unavailable += more->unavailable;
    for (Metric metric = 0; metric < METRICS; metric++)
        rate_add(&sum->rates[metric], more->rates[metric]);
    add_facts(&sum->facts, &more->facts);
}

void period_add(Period *period, const ObservationEntry *attempt) {
    if (attempt->status != STATUS_VALID)
        return;
    if (!period->first || attempt->observed_at < period->first->observed_at)
        period->first = attempt;
    if (!period->last || attempt->observed_at > period->last->observed_at)
        period->last = attempt;
}

Period period_of(const ObservationSet *attempts) {
    Period period = {0};
    for (size_t i = 0; i < observation_set_count(attempts); i++)
        period_add(&period, observation_set_get(attempts, i));
    return period;
}
