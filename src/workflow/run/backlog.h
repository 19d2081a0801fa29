/* Which observations came from which capture, and which captures are still owed one. It follows
 * its open run, at the cost of what was added since it was last asked for. */
#pragma once

#include "workflow/run/open_run.h"

#define NO_CAPTURE UINT32_MAX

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

/* The open run's own, level with it. */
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
