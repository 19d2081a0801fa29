/* Which pages a check of the site fetches, besides robots.txt and sitemaps. */
#pragma once

#include "model/action.h"
#include "workflow/site/fetcher.h"

typedef struct {
    int64_t own;    /* the most cited pages of the client's own */
    int64_t others; /* the most cited third-party pages */
} TargetLimits;

#define USUAL_TARGET_LIMITS \
    { .own = 100, .others = 40 }

typedef struct {
    LIST_OF(FetchTarget) pages; /* each once, and the home page first */
    int64_t left_out;           /* for a limit */
} Targets;

/* For the history's own cycle, which is `run`, and the one before. They live in `arena`. False
 * after a problem. */
bool targets_find(const History *history, const Run *run, TargetLimits limits, Targets *targets,
                  Arena *arena, const Job *job);

/* The action's page at its present stage. Its `url` is NULL where that is no web address. */
FetchTarget target_of_action(const Action *action, Arena *arena);
