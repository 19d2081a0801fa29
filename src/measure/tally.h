/* The method's metrics, and the counting of attempts into them. */
#pragma once

#include "model/attempts.h"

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

/* The marks that a valid attempt needs to enter a metric's denominator, and the one that puts it in
 * the count. `hit` is 0 for coverage and fact accuracy, which do not count attempts. */
typedef struct {
    unsigned needs;
    unsigned hit;
} MetricMarks;
MetricMarks metric_marks(Metric metric);

typedef struct {
    uint32_t count;
    uint32_t of; /* 0 means not measured */
} Rate;

/* From 0 to 1, or NaN when it is not measured. */
double rate_value(Rate rate);

typedef struct {
    uint32_t attempts;
    uint32_t valid;
    uint32_t errors;
    uint32_t unavailable;
    Rate rates[METRICS]; /* coverage needs the panel, and is left to the report */
    FactCounts facts;
} Tally;

void tally_add(Tally *tally, const Attempt *attempt);

/* When the valid attempts were made. Both are NULL when there is none. */
typedef struct {
    const Attempt *first;
    const Attempt *last;
} Period;

Period period_of(const Attempts *attempts);
