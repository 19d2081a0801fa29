/* Review turns captures into observations, one for each subject that the question admits.
 * The queue is derived: it is the captures, less the observations. */
#pragma once

#include "workflow/review/consistency.h"
#include "workflow/run/backlog.h"

/* A capture that awaits review for at least one subject. It lives until the callback returns. */
typedef struct {
    const Capture *capture;
    const Prompt *prompt;
    Suggestions suggestions; /* for the whole roster */
    const bool *awaits;      /* for each subject of the roster */
} Pending;

/* Calls `take` for each, in the order of filing, until it returns false. */
bool review_each_pending(OpenRun *open_run, bool (*take)(const Pending *pending, void *context),
                         void *context);

typedef struct {
    Reviews reviews;
    const char *reviewer;
    const char *file; /* or NULL */
    size_t recorded;
    size_t unchanged; /* already in the journal with these labels */
} ReviewBatch;

/* Appends all of them or none. One that the journal holds with other labels is refused, as is one
 * that is not consistent with the answer's other reviews. */
bool review_record(OpenRun *open_run, ReviewBatch *batch);

/* Gives failed captures their observations, which need no reviewer. Safe to repeat. */
bool review_settle_failures(OpenRun *open_run);

/* Adds an answer that no journal holds for the subject, with the labels that an audit froze. */
void review_add_frozen(ObservationSet *attempts, const Capture *capture, const Tracked *tracked,
                       const AuditEntry *frozen, Check *check);

/* The attempts to measure, which the caller frees. They hold until the open run is next refreshed.
 * Where the journal is all that counts, this shares the run's own set. Otherwise it is a copy, with
 * failures that have no observation yet and, on a basis that counts all answers, what awaits
 * review. Asked for the audited basis, a run that has no reviewed sample gives its suggested one,
 * or its reviewed one if nothing awaits review. The set's run context says which. */
ObservationSet *review_attempts_new(OpenRun *open_run, Basis basis);
