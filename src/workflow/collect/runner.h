/* Runs a collection: every engine at once, each within its own bounds. Every attempt is filed. */
#pragma once

#include "workflow/collect/collection.h"

#include <stdatomic.h>

enum { DEFAULT_CONCURRENCY = 4 };

typedef struct {
    int64_t requests_max; /* for all engines, follow-ups and retries included; -1 for no cap */
    int64_t retries;      /* of one sample, after a passing fault */
    Micros first_delay;   /* before the first retry; it doubles */
    const atomic_bool *interrupted;
    /* Told of each step, and of each new problem, on the calling thread. May be NULL. */
    void (*watch)(void *watcher, size_t settled, size_t samples);
    void *watcher;
} RunnerOptions;

#define RUNNER_DEFAULTS ((RunnerOptions){-1, 3, MICROS_A_SECOND})

/* Fills each workload's tally. An engine that had to stop is a problem, and the others go on. */
void runner_run(OpenRun *open_run, Collection *collection, const RunnerOptions *options);
