/* Making a run's plan, or changing it. Every capture is kept. */
#pragma once

#include "workflow/run/open_run.h"

/* What is left missing or zero stays as it is, or gets its default. */
typedef struct {
    TextList surfaces;
    int64_t sessions;
    int64_t days;
    const char *start;
    const int64_t *seed;
} PlanChange;

/* `plan` may be NULL. The result borrows from both, and has not been checked. */
Plan *planning_apply(const Plan *plan, const PlanChange *change, Micros now, Arena *arena);

bool planning_save(OpenRun *open_run, const PlanChange *change);
