#include "base/text.h"
#include "ops/collect/results.h"
#include "ops/input.h"
#include "web/jobs/jobs.h"
#include "web/pages/overview.h"
#include "workflow/collect/runner.h"

/* The operation `collect` as a job that the Overview follows, and does not wait for. */
typedef struct {
    const char *dir;
    const char *keys_file;
    int64_t requests_max;
    bool retries_given_up;
    Problems *problems;
    TextList account; /* a sentence for each engine */
    Arena *arena;     /* holds this too */
} Collecting;

static void collecting_free(void *data) {
    Collecting *collecting = data;
    problems_free(collecting->problems);
    arena_free(collecting->arena);
}

static void collect(void *data, Job *job) {
    Collecting *collecting = data;
    job->problems = collecting->problems;
    g_autoptr(OpCall) call = op_call_new(&OPERATION_COLLECT, ROLE_OWNER, job);
    call->is_remote = true;
    call->dir = collecting->dir;
    call->keys_file = collecting->keys_file;
    if (collecting->requests_max >= 0)
        OP_SET(call, "maxRequests", int64_t) = collecting->requests_max;
    OP_SET(call, "retryFailed", bool) = collecting->retries_given_up;
    op_run(call);
    const CollectResult *result = call->result;
    if (!result)
        return;
    FOR_EACH (engine, result->engines)
        *LIST_ADD(collecting->arena, collecting->account) =
            arena_take(collecting->arena, text_list_join(engine->sentences, " "));
}

/* Under which the run's latest collection is kept. */
static const char *name_of(const WebRequest *request) {
    return arena_printf(request->arena, "collection %s", request->handle->base);
}

json_t *overview_describe_collection(const WebRequest *request) {
    g_autoptr(ServerJob) job = jobs_find(request->jobs, name_of(request));
    if (!job)
        return json_null();
    JobState state = server_job_state(job);
    bool asking = text_equal(state.task, COLLECTING_TASK);
    if (!state.ended)
        return json_pack("{s:b, s:I, s:I}", "running", true, "settled",
                         (json_int_t)(asking ? state.done : 0), "samples",
                         (json_int_t)(asking ? state.total : 0));
    const Collecting *collecting = server_job_data(job);
    json_t *account = json_array();
    FOR_EACH (line, collecting->account)
        json_array_append_new(account, template_text(*line));
    return json_pack("{s:b, s:o, s:o, s:b}", "running", false, "account", account, "faults",
                     request_describe_problems(collecting->problems, &OPERATION_COLLECT), "faulty",
                     problems_count(collecting->problems) > 0);
}

static bool start(const WebRequest *request, int64_t requests_max) {
    Arena *arena = arena_new();
    Collecting *collecting = ARENA_NEW(arena, Collecting, 1);
    *collecting = (Collecting){
        arena_strdup(arena, request->handle->dir),     request->keys_file, requests_max,
        request_field(request, "retryFailed") != NULL, problems_new(),     .arena = arena};
    g_autoptr(ServerJob) job = jobs_start(
        request->jobs,
        (JobOrder){collect, collecting, collecting_free, name_of(request), .writes = true},
        request->problems);
    if (!job || jobs_keep(request->jobs, name_of(request), job))
        return job != NULL;
    /* Nobody could stop it later, and it spends money. */
    server_job_stop(job);
    return problems_add(request->problems, RULE_SERVER_BUSY, NOWHERE,
                        "Too many pages are waiting for their work.\nTry again once they have it.");
}

void overview_collect(WebRequest *request) {
    g_autoptr(ServerJob) last = jobs_find(request->jobs, name_of(request));
    int64_t most = -1;
    if (last && !server_job_state(last).ended)
        request_redirect(request, request_address(request, "%s", ""),
                         "A collection is already under way, and takes all that is due.");
    else if (request_number(request, "most", "The most requests", 1, INT32_MAX, &most) &&
             start(request, most))
        request_redirect(request, request_address(request, "%s", ""), NULL);
}

void overview_stop_collecting(WebRequest *request) {
    g_autoptr(ServerJob) job = jobs_find(request->jobs, name_of(request));
    if (job)
        server_job_stop(job);
    request_redirect(request, request_address(request, "%s", ""), NULL);
}

/* What the Overview's script asks for, to move its bar. */
static void get(WebRequest *request) {
    request_send_json(request, overview_describe_collection(request));
}

const Route ROUTE_COLLECTING = {"collecting", .is_instant = true, .get = get};
