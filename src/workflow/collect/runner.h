/* Runs a collection: every engine at once, each within its own bounds and all within the
 * client's monthly cap. Every attempt is filed,
 * but for the probes of an outage that already fills the day's journal. */
#pragma once

#include "workflow/collect/errand.h"

enum { DEFAULT_CONCURRENCY = 4 };

typedef struct {
    int64_t requests_max; /* for all engines, follow-ups and retries included; -1 for no cap */
    int64_t retries;      /* of one sample, after a passing fault */
    Micros first_delay;   /* before the first retry; it doubles */
} RunnerOptions;

#define RUNNER_DEFAULTS ((RunnerOptions){-1, 3, MICROS_A_SECOND})

/* Fills each workload's tally. An engine that had to stop is a problem, and the others go on.
 * Stopping the job loses only what is in flight. False when attempts could not be filed. */
bool runner_run(OpenRun *open_run, Collection *collection, const Errand *errand,
                const RunnerOptions *options);
/* For a dry run: how many samples the caps allow a first request. */
size_t runner_count_first_requests(const Collection *collection, const RunnerOptions *options);
