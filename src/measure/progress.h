/* How far collection has come: the plan, less the captures. These are counts of work, and never
 * the denominators of a rate. */
#pragma once

#include "model/captures.h"
#include "model/plan.h"

typedef struct {
    int64_t planned;
    int64_t captured; /* of those, answered, with or without an Overview */
    int64_t failed;   /* tried, and not answered yet */
    int64_t due;      /* never tried, and planned for today or earlier */
    int64_t extra;    /* captures outside the plan */
} Work;

typedef struct {
    const char *surface;
    Work questions;
    Work controls;
} SurfaceWork;

typedef struct {
    Work questions;
    Work controls;
    LIST_OF(SurfaceWork) surfaces;
    PlannedList due;     /* in the plan's order */
    PlannedList retries; /* the failed ones */
    PlannedList later;   /* never tried, and planned for a later day */
} Progress;

/* `plan` may be NULL. The result lives in `arena`, and borrows from the rest. */
Progress progress_of(const Plan *plan, const Panel *panel, const Captures *captures, int32_t today,
                     Arena *arena);
