/* What the runner asks a service for: how its attempts are filed, and its troubles worded. */
#pragma once

#include "base/phrase.h"
#include "workflow/collect/collection.h"

typedef struct {
    /* What the job is told of at each step, and after each new problem. It counts the samples that
     * are settled. */
    const char *task;
    /* Under the run's lock, on the writer's thread: concluded LiveAttempts, all or none. */
    bool (*file)(OpenRun *open_run, const GPtrArray *attempts);
    /* `why` is empty, or completes "has stopped". */
    void (*report_stop)(const Workload *workload, const char *why, Problems *problems);
    void (*report_unanswered)(const Workload *workload, Problems *problems);
    void (*report_interruption)(size_t in_flight, Problems *problems);
    void (*report_unfiled)(size_t attempts, Problems *problems);
} Errand;

#define COLLECTING_TASK PHRASE("Collecting")

/* Asking engines the panel's questions. Every attempt becomes a capture. */
extern const Errand ERRAND_COLLECT;
