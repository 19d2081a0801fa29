/* Runs work on threads of its own, so that it can be watched, joined and stopped. It knows nothing
 * of HTTP, and any thread may make any of these calls. */
#pragma once

#include "base/job.h"

enum {
    JOBS_UNDER_WAY_MAX = 128,
    JOBS_KEPT_MAX = 256,      /* names given to jobs_keep */
    JOBS_KEPT_ENDED_MAX = 32, /* of those, for jobs that have ended: the oldest gives way */
    JOB_TASK_BYTES = 256,
};

typedef struct Jobs Jobs;
/* A job that is under way or has ended. Each holder releases it once. */
typedef struct ServerJob ServerJob;

typedef struct {
    /* Called once, on the job's thread, and may change the job. If the job was stopped before its
     * turn came, it must touch nothing that its queue guards. */
    void (*work)(void *data, Job *job);
    void *data; /* the work's alone until the job has ended, and only read after that */
    GDestroyNotify free_data;
    /* While a job with this key is under way, asking again joins it. NULL never joins. */
    const char *key;
    /* Jobs of one queue begin in order, and only `at_once` of them work. NULL begins now. */
    const char *queue;
    unsigned at_once;
    /* Once it has ended, the jobs that only read are out of date, and nobody new joins them. */
    bool writes;
} JobOrder;

typedef struct {
    bool ended;
    char task[JOB_TASK_BYTES]; /* as last told, or "" */
    uint64_t done;
    uint64_t total;
} JobState;

/* `threads` is that of every Job. */
Jobs *jobs_new(unsigned threads);
/* Stops every job, and refuses new ones. */
void jobs_close(Jobs *jobs);
/* Closes, and waits for every job. All that callers held must have been released. */
void jobs_free(Jobs *jobs);

/* Takes over the order's data, whatever happens. NULL after a problem. */
ServerJob *jobs_start(Jobs *jobs, JobOrder order, Problems *problems);

/* For a job's own work, with the Job that it was given: gives its turn to the next in its queue. */
void jobs_step_aside(const Job *own);
/* Then waits for a new turn, from the queue's end. As at its start, a stop ends the wait early. */
void jobs_queue_again(const Job *own);

/* Holds a job under a name, in place of any other. False when too many are under way. */
bool jobs_keep(Jobs *jobs, const char *name, ServerJob *job);
/* NULL when nothing is kept under that name. */
ServerJob *jobs_find(Jobs *jobs, const char *name);
void jobs_forget(Jobs *jobs, const char *name);

/* True once it has ended. A negative patience waits until then. */
bool server_job_wait(ServerJob *job, Micros timeout);
JobState server_job_state(ServerJob *job);
void server_job_stop(ServerJob *job);
const void *server_job_data(const ServerJob *job);
void server_job_release(ServerJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ServerJob, server_job_release)
