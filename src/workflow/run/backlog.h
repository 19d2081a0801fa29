/* Which observations came from which capture, and which captures are still owed one. Each update
 * reads only what was added to the open run since the last. */
#pragma once

#include "workflow/run/open_run.h"

#define NO_CAPTURE UINT32_MAX

/* The observation that a capture became for a subject, or NULL. */
const ObservationEntry *review_find(const OpenRun *open_run, const char *capture_id,
                                    const char *subject_id);
/* The capture that an observation was made from, or NULL. */
const CaptureEntry *review_find_capture(const OpenRun *open_run, const ObservationEntry *attempt);
/* Whether the subject is judged on this capture, and has no observation of it yet. */
bool review_awaits(const OpenRun *open_run, const CaptureEntry *entry, const Tracked *tracked);
/* Whether some subject has no observation of this capture yet. */
bool review_is_owed(const OpenRun *open_run, const CaptureEntry *entry);
/* How many answers await a reviewer. */
size_t review_count_pending(const OpenRun *open_run);

struct Backlog {
    GArray *owed;       /* of bool, for each capture */
    GArray *observed;   /* the same: whether it has any observation */
    GArray *capture_of; /* of uint32_t, for each attempt: a position, or NO_CAPTURE */
    size_t answered;    /* captures that need a reviewer, whether or not they have had one */
    size_t pending;     /* those that are owed an observation */
    size_t unsettled;   /* failures that are owed one */
    size_t uncaptured;  /* attempts with NO_CAPTURE */
    Generations generations;
};

Backlog *backlog_new(void);
void backlog_free(Backlog *backlog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Backlog, backlog_free)

/* Lends the open run's backlog, after bringing it up to date. That also gives each attempt the
 * MARK_SOURCES_KNOWN of its capture, so call it before reading the run's attempts for citations. */
const Backlog *backlog_of(const OpenRun *open_run);

static inline bool backlog_owes(const Backlog *backlog, size_t capture) {
    return g_array_index(backlog->owed, bool, capture);
}

static inline bool backlog_is_observed(const Backlog *backlog, size_t capture) {
    return g_array_index(backlog->observed, bool, capture);
}

static inline uint32_t backlog_capture_of(const Backlog *backlog, size_t attempt) {
    return g_array_index(backlog->capture_of, uint32_t, attempt);
}
