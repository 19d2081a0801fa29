/* One pass of tracking over one client: it finishes the cycles that are over, starts the one that
 * is due, collects for it, and sends what waits.
 *
 * 1. Every step is derived from what is on disk, so a pass may be repeated, or killed anywhere.
 * 2. A client has one pass at a time. A second does nothing, and says what it waits for.
 * 3. The only cycle that is ever started is that of today, and answers go only into the current
 * one.
 * 4. A step that fails does not keep the others from being tried. */
#pragma once

#include "workflow/collect/request_budget.h"
#include "workflow/track/state.h"

typedef struct {
    bool dry_run;          /* says what it would do, and neither writes nor sends */
    bool only_due;         /* see track_state_is_due */
    const char *keys_file; /* or NULL */
} TrackOptions;

/* In a dry run, `started`, `requests` and `done` tell what would happen. */
typedef struct {
    const char *dir;
    const char *name; /* NULL when the client cannot be read */
    Cadence cadence;
    const char *cycle; /* the name of its latest, or NULL */
    bool started;
    int64_t requests;
    int64_t answered;
    TextList reports; /* the folders that were saved */
    int64_t messages_sent;
    int64_t messages_waiting;
    TextList done; /* the same in sentences */
    WaitsFor waits_for;
    Moment next_due;
    MonthlyUse *monthly_use; /* or NULL */
} TrackOutcome;

/* A problem with no place of its own gets the client's folder. The outcome lives in `arena`. */
TrackOutcome track_client(const char *dir, TrackOptions options, Arena *arena, const Job *job);
