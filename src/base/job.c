#include "base/job.h"

Job job_with_problems(const Job *job, Problems *problems) {
    Job copy = *job;
    copy.problems = problems;
    return copy;
}

Job job_without_stop(const Job *job) {
    Job copy = *job;
    copy.stop = NULL;
    return copy;
}

bool job_is_stopped(const Job *job) {
    return job->stop && atomic_load(job->stop);
}

bool job_may_go_on(const Job *job) {
    if (!job_is_stopped(job))
        return true;
    return !problems_has_rule(job->problems, RULE_INTERRUPTED) &&
           problems_add(job->problems, RULE_INTERRUPTED, NOWHERE,
                        "The work was stopped before its end, and nothing is half written.\n"
                        "Start it again when you are ready.");
}

void job_tell_progress(const Job *job, const char *task, uint64_t done, uint64_t total) {
    if (job->progress)
        job->progress(job->progress_context, task, done, total);
}

bool job_advance(const Job *job, const char *task, uint64_t done, uint64_t total) {
    job_tell_progress(job, task, job_is_stopped(job) ? total : done, total);
    return job_may_go_on(job);
}
