/* Prepares numbered pieces of work on all cores, and takes them in order on the calling thread, so
 * that no result depends on the number of threads. */
#pragma once

#include "base/job.h"

/* With more threads they would take too much memory. */
enum { PIPELINE_THREADS_MAX = 32, PIPELINE_SLOTS_MAX = PIPELINE_THREADS_MAX * 2 + 2 };

typedef struct {
    size_t piece_count;
    /* Runs on any thread. `slot` is this piece's alone until it has been taken, and `thread` is 0
     * for the calling one. */
    void (*prepare)(size_t piece, size_t slot, size_t thread, void *context);
    /* False ends the work. */
    bool (*take)(size_t piece, size_t slot, void *context);
    void *context;
} Pipeline;

/* False when a piece was refused. The job only gives the number of threads. */
bool pipeline_run(const Pipeline *pipeline, const Job *job);
