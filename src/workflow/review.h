/* Review turns captures into observations, one for each subject that the question admits.
 * The queue is derived: it is the captures, less the observations. */
#pragma once

#include "model/capture.h"
#include "model/suggestion.h"
#include "workflow/study.h"

/* A capture that awaits review for at least one subject. It lives until the callback returns. */
typedef struct {
    const Capture *capture;
    const Prompt *prompt;
    Suggestions suggestions; /* for the whole roster */
    const bool *awaits;      /* for each subject of the roster */
} Pending;

/* Calls `take` for each, in the order of filing, until it returns false. */
bool review_each_pending(Study *study, bool (*take)(const Pending *pending, void *context),
                         void *context);

/* What a person decided about one answer, for one subject. */
typedef struct {
    const char *capture_id;
    const char *subject_id;
    bool mentioned;
    bool recommended;
    Maybe cited; /* unknown or yes keeps every cited link on the subject's domain; no keeps none */
    Maybe identity_correct;
    Maybe explicitly_ordered; /* unknown leaves the ranking unreviewed */
    int64_t subject_position; /* or 0 */
    int64_t list_length;      /* or 0 */
    FactChecks fact_checks;   /* missing leaves the facts unreviewed */
    uint32_t line;            /* of `file`, for problems; or 0 */
} Review;

typedef struct {
    LIST_OF(Review) reviews;
    const char *reviewer;
    const char *file; /* or NULL */
    size_t recorded;
    size_t unchanged; /* already in the journal with these labels */
} ReviewBatch;

/* Appends all of them or none. One that the journal holds with other labels is refused. */
bool review_record(Study *study, ReviewBatch *batch);

/* Gives failed captures their observations, which need no reviewer. Safe to repeat. */
bool review_settle_failures(Study *study);
