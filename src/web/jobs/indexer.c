#include "web/jobs/indexer.h"

#include "web/jobs/jobs.h"
#include "workflow/answers/search.h"

#include <sys/stat.h>

#define KEPT_JOB "indexer"
#define KEPT_STAND_IN "search-without-index"

/* Smaller journals are indexed within the second that a browser waits. */
enum { LARGE_BYTES = 16 * 1024 * 1024 };

static int64_t size_of(const Run *run, const char *name) {
    struct stat status;
    return stat(run_path(run, name), &status) == 0 ? status.st_size : 0;
}

/* The page that next catches up meets any fault again, and tells of it. */
static void make_index(void *dir, Job *job) {
    g_autoptr(Problems) ignored = problems_new();
    Job own = job_with_problems(job, ignored);
    g_autoptr(Run) run = job_may_go_on(&own) ? run_open(dir, ignored) : NULL;
    g_autoptr(OpenRun) open_run = run ? open_run_new(run, &own) : NULL;
    g_autoptr(AnswerSearch) answer_search = open_run ? answer_search_new(open_run) : NULL;
    if (answer_search)
        answer_search_catch_up(answer_search);
}

static ServerJob *start(const WebRequest *request) {
    const char *dir = request->handle->dir;
    const char *name = arena_printf(request->arena, "index %s", dir);
    g_autoptr(Problems) ignored = problems_new(); /* the page then makes the index itself */
    return jobs_start(request->jobs, (JobOrder){make_index, g_strdup(dir), g_free, name, name, 1},
                      ignored);
}

/* Only the page that starts the work waits for it, with half of its patience. */
static bool is_under_way(const WebRequest *request) {
    GData **kept = &request->handle->kept;
    const Run *run = request->open_run->run;
    ServerJob *job = g_datalist_get_data(kept, KEPT_JOB);
    if (job)
        return !server_job_wait(job, MIN(request->timeout, 0));
    if (request->timeout < 0 || g_datalist_get_data(kept, KEPT_ANSWER_SEARCH) ||
        size_of(run, RUN_CAPTURES) + size_of(run, RUN_OBSERVATIONS) < LARGE_BYTES)
        return false;
    job = start(request);
    if (job)
        g_datalist_set_data_full(kept, KEPT_JOB, job, (GDestroyNotify)server_job_release);
    return job && (!request->timeout || !server_job_wait(job, request->timeout / 2));
}

AnswerSearch *indexer_answer_search(WebRequest *request, bool *is_ready) {
    *is_ready = !is_under_way(request);
    if (*is_ready)
        return request_answer_search(request);
    AnswerSearch *stand_in = answer_search_new(request->open_run);
    g_datalist_set_data_full(&request->handle->kept, KEPT_STAND_IN, stand_in,
                             (GDestroyNotify)answer_search_free);
    answer_search_do_without_index(stand_in);
    return stand_in;
}
