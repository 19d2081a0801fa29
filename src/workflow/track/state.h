/* What tracking remembers of a client from one pass to the next. What is due is never taken from
 * here, so losing it costs no request. */
#pragma once

#include "model/client.h"

typedef enum {
    WAITS_FOR_CADENCE,
    WAITS_FOR_FIRST_CYCLE,
    WAITS_FOR_NEXT_PASS,
    WAITS_FOR_LATER_DAY,
    WAITS_FOR_HAND,
    WAITS_FOR_NEXT_CYCLE,
    WAITS_FOR_ENGINE,
    WAITS_FOR_CAP,
    WAITS_FOR_OTHER_PROCESS,
    WAITS_FOR_MENDING,
} WaitsFor;

extern const char *const WAITS_FOR_NAMES[];
/* Completes "It waits for …". */
const char *waits_for_text(WaitsFor waits_for);

/* "2026-09-10 at 10:00 UTC". */
TimeText track_time_text(Micros at);

/* A cycle that was tracked while it was current. Only such a one gets a report and a digest. */
typedef struct {
    const char *id;
    Moment began; /* places it in the calendar, whatever is filed in it later */
    bool finished;
    Maybe unjudged; /* yes where its judge has answers left to read */
} TrackedCycle;

typedef struct {
    const char *surface;
    const char *model;    /* of its latest answer, or NULL */
    Moment failing_since; /* missing while it works */
} TrackedEngine;

typedef struct {
    LIST_OF(TrackedCycle) cycles; /* the latest, and earlier ones that are not finished */
    LIST_OF(TrackedEngine) engines;

    /* How the last pass ended, and the settings that it had. */
    Moment last_ran;
    Moment next_due;
    WaitsFor waits_for;
    const char *fault; /* its first error, or NULL */
    Cadence cadence;
    int64_t monthly_cap;
    UnknownMembers unknown;
} TrackState;

/* Zeroed for a client that was never tracked. NULL after a problem. */
TrackState *track_state_read(const char *client_dir, Arena *arena, Problems *problems);
/* Only under the lock of the client's TRACKING_FOLDER. */
bool track_state_write(const TrackState *state, const char *client_dir, Problems *problems);

/* Whether the last pass had the cadence and the cap that the client has now. */
bool track_state_is_current(const TrackState *state, const Client *client);
/* Whether a pass is worth making: when the last one said so, and else once an hour, for what people
 * have done meanwhile. An engine that fails is left alone until its time, since probes are counted.
 */
bool track_state_is_due(const TrackState *state, const Client *client, Micros now);

/* NULL when there is none. */
TrackedCycle *track_state_find_cycle(const TrackState *state, const char *id);
/* Adds it where it is new. */
TrackedEngine *track_state_engine(TrackState *state, const char *surface, Arena *arena);
