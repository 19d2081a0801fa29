/* The filters of a list of answers. They are held against the same attempts that a report counts,
 * so a list and the count that leads to it cannot differ. */
#pragma once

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
    FILTER_TEXT,

    /* Only an observation can pass these. */
    FILTER_STATUS,
    FILTER_LABEL,
    FILTER_METRIC,
    FILTER_PART,
    FILTER_VERDICT,
    FILTER_FACT_CATEGORY,
    FILTERS,
} Filter;

/* As an address spells them. Those of a report row are the members of its key. */
extern const char *const FILTER_NAMES[FILTERS];

#define REVIEW_PENDING "pending"
#define REVIEW_DONE "done"
/* Every outcome that gave nothing to review. */
#define OUTCOME_ANY_FAILURE "any_failure"

/* The values that a filter can take in this run. Empty for those that are typed. */
TextList filter_choices(const OpenRun *open_run, Filter filter, Arena *arena);

/* Filters made ready to be held against many records. */
typedef struct AnswerFilter AnswerFilter;

/* `values` has NULL for a filter that is not set, and is borrowed. Nothing passes a value that
 * makes no sense. The text is left to the caller. The result lives in `arena`. */
AnswerFilter *answer_filter_new(const OpenRun *open_run, const char *const values[FILTERS],
                                Arena *arena);

/* `entry` is its capture, or NULL. */
bool answer_filter_passes_attempt(const AnswerFilter *answer_filter,
                                  const ObservationEntry *attempt, const CaptureEntry *entry);
/* For a capture that still lacks observations, or has no subject. */
bool answer_filter_passes_capture(const AnswerFilter *answer_filter, const CaptureEntry *entry);

bool answer_filter_counts_questions(const AnswerFilter *answer_filter);
bool answer_filter_counts_claims(const AnswerFilter *answer_filter);
bool answer_filter_passes_claim(const AnswerFilter *answer_filter, FactCategory category,
                                Verdict verdict);
