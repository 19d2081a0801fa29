/* Review turns captures into observations, one for each subject that the question admits.
 * The queue is derived: it is the captures, less the observations. */
#pragma once

#include "model/review.h"
#include "suggest/labeller.h"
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

/* One capture as a reviewer needs it, in `arena`. With no labeller it has no suggestions. */
bool review_prepare(const OpenRun *open_run, const CaptureEntry *entry, const Labeller *labeller,
                    Pending *pending, Arena *arena);

typedef struct {
    LIST_OF(Review) reviews;
    const char *reviewer;
    const char *file; /* or NULL */
    size_t recorded;
    size_t unchanged; /* already in the journal with these labels */
} ReviewBatch;

/* Appends all of them or none. One that the journal holds with other labels is refused. */
bool review_record(OpenRun *open_run, ReviewBatch *batch);

/* Gives failed captures their observations, which need no reviewer. Safe to repeat. */
bool review_settle_failures(OpenRun *open_run);

/* Lends the attempts to measure. On the suggested basis, what awaits review takes the labeller's
 * labels; that happens in memory alone, and no journal is written. */
const ObservationSet *review_attempts(OpenRun *open_run, Basis basis);
