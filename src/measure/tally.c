#include "measure/tally.h"

#include <math.h>

/* A valid attempt enters the denominator with all the marks of `needs`, and the count with `hit`.
 */
static const struct {
    const char *name;
    unsigned needs;
    unsigned hit;
} DEFINITIONS[METRICS] = {
    [METRIC_COVERAGE] = {"coverage"},
    [METRIC_MENTION] = {"mention", 0, MARK_MENTIONED},
    [METRIC_CITATION] = {"citation", 0, MARK_CITED},
    [METRIC_RECOMMENDATION] = {"recommendation", MARK_COMMERCIAL, MARK_RECOMMENDED},
    [METRIC_IDENTITY_ACCURACY] = {"identityAccuracy", MARK_IDENTITY_JUDGED, MARK_IDENTITY_CORRECT},
    [METRIC_OVERVIEW_TRIGGER] = {"overviewTrigger", MARK_OVERVIEW_SOUGHT, MARK_OVERVIEW_SHOWN},
    [METRIC_MENTION_GIVEN_OVERVIEW] = {"mentionGivenOverview", MARK_OVERVIEW_SHOWN, MARK_MENTIONED},
    [METRIC_CITATION_GIVEN_OVERVIEW] = {"citationGivenOverview", MARK_OVERVIEW_SHOWN, MARK_CITED},
    [METRIC_RECOMMENDATION_GIVEN_OVERVIEW] = {"recommendationGivenOverview",
                                              MARK_OVERVIEW_SHOWN | MARK_COMMERCIAL,
                                              MARK_RECOMMENDED},
    [METRIC_RANKING_REVIEWED] = {"rankingReviewed", MARK_COMMERCIAL, MARK_RANKING_REVIEWED},
    [METRIC_RANKING_ORDERED] = {"rankingOrdered", MARK_COMMERCIAL | MARK_RANKING_REVIEWED,
                                MARK_ORDERED},
    [METRIC_TOP_THREE] = {"topThree", MARK_COMMERCIAL | MARK_ORDERED, MARK_TOP_THREE},
    [METRIC_OWN_SITE_CITATION] = {"ownSiteCitation", MARK_HAS_SITES, MARK_SITE_CITED},
    [METRIC_FACTS_REVIEWED] = {"factsReviewed", 0, MARK_FACTS_REVIEWED},
    [METRIC_FACT_ACCURACY] = {"factAccuracy"},
};

const char *metric_name(Metric metric) {
    return DEFINITIONS[metric].name;
}

MetricMarks metric_marks(Metric metric) {
    return (MetricMarks){DEFINITIONS[metric].needs, DEFINITIONS[metric].hit};
}

double rate_value(Rate rate) {
    return rate.of ? (double)rate.count / rate.of : NAN;
}

static void add_facts(Tally *tally, const FactCounts *facts) {
    Rate *accuracy = &tally->rates[METRIC_FACT_ACCURACY];
    for (int category = 0; category < FACT_CATEGORIES; category++) {
        const uint32_t *verdicts = facts->count[category];
        for (int verdict = 0; verdict < VERDICTS; verdict++)
            tally->facts.count[category][verdict] += verdicts[verdict];
        accuracy->count += verdicts[VERDICT_CORRECT];
        accuracy->of += verdicts[VERDICT_CORRECT] + verdicts[VERDICT_INCORRECT];
    }
}

void tally_add(Tally *tally, const Attempt *attempt) {
    tally->attempts++;
    tally->errors += attempt->status == STATUS_ERROR;
    tally->unavailable += attempt->status == STATUS_UNAVAILABLE;
    if (attempt->status != STATUS_VALID)
        return;
    tally->valid++;
    for (Metric metric = METRIC_MENTION; metric <= METRIC_FACTS_REVIEWED; metric++) {
        bool eligible = (attempt->marks & DEFINITIONS[metric].needs) == DEFINITIONS[metric].needs;
        tally->rates[metric].of += eligible;
        tally->rates[metric].count += eligible & ((attempt->marks & DEFINITIONS[metric].hit) != 0);
    }
    if (attempt->facts)
        add_facts(tally, attempt->facts);
}

Period period_of(const Attempts *attempts) {
    Period period = {0};
    for (size_t i = 0; i < attempts_count(attempts); i++) {
        const Attempt *attempt = attempts_get(attempts, i);
        if (attempt->status != STATUS_VALID)
            continue;
        if (!period.first || attempt->observed_at < period.first->observed_at)
            period.first = attempt;
        if (!period.last || attempt->observed_at > period.last->observed_at)
            period.last = attempt;
    }
    return period;
}
