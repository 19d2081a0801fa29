#include "web/jobs/tracker.h"

#include "ops/input.h"
#include "ops/table.h"
#include "workflow/track/autotrack.h"

#define JOB_NAME "tracking"

typedef struct {
    const char *folder;
    const char *keys_file;
} Tracker;

/* Each client keeps the fault of its last pass, for the home page to show. */
static void track(void *data, Job *job) {
    const Tracker *tracker = data;
    g_autoptr(Problems) problems = problems_new();
    job->problems = problems;
    g_autoptr(OpCall) call = op_call_new(&OPERATION_TRACK, ROLE_OWNER, job);
    call->is_remote = true;
    call->dir = tracker->folder;
    call->keys_file = tracker->keys_file;
    OP_SET(call, "onlyDue", bool) = true;
    op_run(call);
}

void tracker_start(Jobs *jobs, const char *folder, const char *keys_file) {
    /* The caller comes again, and the home page tells of a switch that cannot be read. */
    g_autoptr(Problems) ignored = problems_new();
    if (!autotrack_is_on(folder, ignored))
        return;
    Tracker *tracker = g_memdup2(&(Tracker){folder, keys_file}, sizeof *tracker);
    g_autoptr(ServerJob) job =
        jobs_start(jobs, (JobOrder){track, tracker, g_free, JOB_NAME, .writes = true}, ignored);
    if (job)
        jobs_keep(jobs, JOB_NAME, job);
}

void tracker_stop(Jobs *jobs) {
    g_autoptr(ServerJob) job = jobs_find(jobs, JOB_NAME);
    if (job)
        server_job_stop(job);
}

bool tracker_is_at_work(Jobs *jobs) {
    g_autoptr(ServerJob) job = jobs_find(jobs, JOB_NAME);
    return job && !server_job_state(job).ended;
}
