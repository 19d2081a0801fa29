/* What the steps of one pass share. Only this folder includes it. */
#pragma once

#include "workflow/run/open_run.h"
#include "workflow/track/calendar.h"
#include "workflow/track/track.h"

typedef struct {
    TrackOptions options;
    TrackOutcome *outcome;
    Arena *arena; /* the outcome's, which also holds the state */
    Job job;      /* with the problems and the clock of the step that is under way */
    TrackState *state;
    History *history;
    OpenRun *open_run; /* of the latest cycle, or NULL */
    CalendarSpan span; /* of that cycle */
} Pass;

static inline int32_t pass_today(const Pass *pass) {
    return time_day(pass->job.now);
}

#define PASS_SAY(pass, ...) \
    (*LIST_ADD((pass)->arena, (pass)->outcome->done) = arena_printf((pass)->arena, __VA_ARGS__))

/* `next_due` is brought forward to the end of a cycle that is under way. */
static inline void pass_wait(Pass *pass, WaitsFor waits_for, Micros next_due) {
    if (pass->span.end > pass_today(pass))
        next_due = MIN(next_due, pass->span.end * MICROS_A_DAY);
    pass->outcome->waits_for = waits_for;
    pass->outcome->next_due = moment_from(next_due, pass->arena);
}

/* On the hour, so that an hourly schedule does not miss it by a moment. */
static inline Micros pass_hours_later(const Pass *pass, int64_t hours) {
    return (pass->job.now / MICROS_AN_HOUR + hours) * MICROS_AN_HOUR;
}
