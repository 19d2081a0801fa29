/* The filters of a list of answers. They are held against the same attempts that a report counts,
 * so a list and the count that leads to it cannot differ. */
#pragma once

#include "measure/selection.h"
#include "measure/tally.h"
#include "workflow/run/open_run.h"

typedef enum {
    FILTER_SUBJECT_ID,
    FILTER_SUBJECT_DOMAIN,

    FILTER_SURFACE,
    FILTER_MODEL,
    FILTER_METHOD,
    FILTER_CONTEXT,
    FILTER_COUNTRY,
    FILTER_LOCATION,

    FILTER_PROMPT,
    FILTER_COHORT,
    FILTER_INTENT,
    FILTER_LANGUAGE,
    FILTER_MARKET,
    FILTER_KIND,
    FILTER_CONTROL,

    FILTER_DAY,
    FILTER_OUTCOME,
    FILTER_REVIEW,
    FILTER_TAG,
    FILTER_SOURCES,
    FILTER_TEXT,
    FILTER_CITED_SITE,
    FILTER_CITED_PAGE,
    FILTER_FIGURE, /* only names the figure that FILTER_SET is of */

    /* Only an observation can pass these. */
    FILTER_STATUS,
    FILTER_LABEL,
    FILTER_METRIC,
    FILTER_PART,
    FILTER_VERDICT,
    FILTER_FACT_CATEGORY,
    FILTER_RIVALS, /* these two are of brand_filter.h */
    FILTER_BRAND,
    FILTER_SET, /* a code of measure/selection.h or measure/pair_code.h */
    FILTERS,
} Filter;

/* As an address spells them. Those of a report row are the members of its key. */
extern const char *const FILTER_NAMES[FILTERS];

/* The values of each filter; none where it is not set. An answer must meet all those of
 * FILTER_BRAND, and any one of another filter that can have several. */
typedef struct {
    TextList values[FILTERS];
} Filters;

bool filter_takes_several(Filter filter);
/* Its first value, or NULL. */
const char *filters_get(const Filters *filters, Filter filter);
bool filters_ask_of_labels(const Filters *filters);

/* The parts of a metric. */
#define PART_COUNT "count"
#define PART_REST "rest"
#define PART_WHOLE "of"

#define REVIEW_PENDING "pending"
#define REVIEW_DONE "done"
/* Every outcome that gave nothing to review. */
#define OUTCOME_ANY_FAILURE "any_failure"

/* The values that a filter can take in this run. Empty for those that are typed. */
TextList filter_choices(const OpenRun *open_run, Filter filter, Arena *arena);

/* Filters made ready to be held against many records. */
typedef struct AnswerFilter AnswerFilter;

/* It borrows the filters. Nothing passes a value that makes no sense. The text and the cited site
 * and page are left to the caller. The result lives in `arena`. */
AnswerFilter *answer_filter_new(const OpenRun *open_run, const Filters *filters, Arena *arena);
SelectionState answer_filter_selection(const AnswerFilter *answer_filter);

/* `entry` is its capture, or NULL. Of a metric, the whole denominator passes. */
bool answer_filter_passes_attempt(const AnswerFilter *answer_filter,
                                  const ObservationEntry *attempt, const CaptureEntry *entry);
/* Whether the metric counts an attempt that passed. Unknown without one that counts attempts. */
Maybe answer_filter_counts(const AnswerFilter *answer_filter, const ObservationEntry *attempt);
/* Whether such an attempt is in the part of the metric that is asked for. */
bool answer_filter_passes_part(const AnswerFilter *answer_filter, const ObservationEntry *attempt);
/* For a capture that still lacks observations, or has no subject. */
bool answer_filter_passes_capture(const AnswerFilter *answer_filter, const CaptureEntry *entry);

bool answer_filter_counts_questions(const AnswerFilter *answer_filter);
bool answer_filter_counts_claims(const AnswerFilter *answer_filter);
bool answer_filter_passes_claim(const AnswerFilter *answer_filter, FactCategory category,
                                Verdict verdict);
