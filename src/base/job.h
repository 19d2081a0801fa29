/* What a front end hands to the library for one piece of work. */
#pragma once

#include "base/moment.h"
#include "base/problems.h"

#include <stdatomic.h>
#include <stdint.h>

typedef struct {
    Problems *problems;
    Micros now;
    unsigned threads; /* 0 for one a core */
    /* Told of long work, from one thread at a time. `done == total` ends a task. May be NULL. */
    void (*progress)(void *context, const char *task, uint64_t done, uint64_t total);
    void *progress_context;
    /* Any thread may set it, to ask the work to end early. It is never cleared. May be NULL. */
    const atomic_bool *stop;
} Job;

/* The same job, for a step whose problems are kept apart. */
Job job_with_problems(const Job *job, Problems *problems);
/* The same job, for a step that must reach its end once it has begun. */
Job job_without_stop(const Job *job);

bool job_is_stopped(const Job *job);
/* False once the job is stopped, after a problem with the rule `interrupted`. The caller then
 * fails as it would for any other problem, and so leaves nothing half written. */
bool job_may_go_on(const Job *job);
void job_tell_progress(const Job *job, const char *task, uint64_t done, uint64_t total);
/* Both of those, for each turn of a long loop. */
bool job_advance(const Job *job, const char *task, uint64_t done, uint64_t total);
