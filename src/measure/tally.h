/* The method's metrics, and the counting of attempts into them. */
#pragma once

#include "measure/ranges.h"
#include "model/observation_set.h"

typedef enum {
    METRIC_COVERAGE,
    METRIC_MENTION,
    METRIC_CITATION,
    METRIC_RECOMMENDATION,
    METRIC_IDENTITY_ACCURACY,
    METRIC_OVERVIEW_TRIGGER,
    METRIC_MENTION_GIVEN_OVERVIEW,
    METRIC_CITATION_GIVEN_OVERVIEW,
    METRIC_RECOMMENDATION_GIVEN_OVERVIEW,
    METRIC_RANKING_REVIEWED,
    METRIC_RANKING_ORDERED,
    METRIC_TOP_THREE,
    METRIC_OWN_SITE_CITATION,
    METRIC_FACTS_REVIEWED,
    METRIC_FACT_ACCURACY,
    METRICS,
} Metric;

/* The metric's member name in JSON. */
const char *metric_name(Metric metric);

const MetricDefinition *metric_definition(Metric metric);

/* The three that lead every page, in their order there. */
typedef enum { MAIN_MENTION, MAIN_RECOMMENDATION, MAIN_CITATION, MAIN_METRIC_COUNT } MainMetric;
extern const Metric MAIN_METRICS[MAIN_METRIC_COUNT];

/* What one attempt adds to a metric. Coverage is not such a metric. */
Rate attempt_rate(const ObservationEntry *attempt, Metric metric);
void rate_add(Rate *sum, Rate more);

typedef struct {
    uint32_t attempts;
    uint32_t valid;
    uint32_t errors;
    uint32_t unavailable;
    Rate rates[METRICS]; /* coverage needs the panel, and is left to the report */
    FactCounts facts;
} Tally;

void tally_add(Tally *tally, const ObservationEntry *attempt);
void tally_merge(Tally *sum, const Tally *more);

/* When the valid attempts were made. Both are NULL when there is none. */
typedef struct {
    const ObservationEntry *first;
    const ObservationEntry *last;
} Period;

void period_add(Period *period, const ObservationEntry *attempt);
Period period_of(const ObservationSet *attempts);
