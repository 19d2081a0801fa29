#include "web/pages/collecting.h"

#include "base/text.h"
#include "ops/collect/results.h"
#include "ops/input.h"
#include "web/jobs/jobs.h"
#include "web/parts/engine_card.h"
#include "workflow/collect/runner.h"

#include <math.h>

/* The operation `collect` as a job that a page follows, and does not wait for. */
typedef struct {
    const char *dir;
    const char *keys_file;
    int64_t requests_max;
    Selection selection;
    Problems *problems;
    LIST_OF(EngineAccount) accounts; /* without their sentences */
    Arena *arena;                    /* holds this too */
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
    if (collecting->selection.engine)
        OP_SET(call, "engine", const char *) = collecting->selection.engine;
    OP_SET(call, "ahead", bool) = collecting->selection.ahead;
    OP_SET(call, "retryFailed", bool) = collecting->selection.everything_failed;
    op_run(call);
    const CollectResult *result = call->result;
    for (size_t i = 0; result && i < result->engines.count; i++) {
        EngineAccount *account = LIST_ADD(collecting->arena, collecting->accounts);
        *account = result->engines.items[i];
        account->name = arena_strdup(collecting->arena, account->name);
        account->sentences = (TextList){0};
    }
}

/* Under which the run's latest collection is kept. */
static const char *name_of(const WebRequest *request) {
    return arena_printf(request->arena, "collection %s", request->handle->base);
}

static json_t *describe_account(const WebRequest *request, const EngineAccount *account) {
    const Settings *settings = request->open_run->settings;
    const Engine *engine = engines_find(settings->engines, account->name);
    Spent spent = account->spent;
    size_t left = (size_t)(account->due - account->answered);
    return json_pack(
        "{s:o, s:s, s:s, s:s, s:s?, s:s?, s:s?, s:s?}", "label",
        template_text(engine ? engine_card_label(settings, engine->surface) : account->name),
        "answered", NUMBER((size_t)account->answered), "due", NUMBER((size_t)account->due),
        "requests", TR_COUNT((size_t)account->requests, "%s request", "%s requests"), "failed",
        account->failures
            ? TR_COUNT((size_t)account->failures, "%s attempt failed.", "%s attempts failed.")
            : NULL,
        "left", left ? NUMBER(left) : NULL, "tokens",
        isnan(spent.input_tokens) ? NULL
                                  : NUMBER((size_t)(spent.input_tokens + spent.output_tokens)),
        "dollars", isnan(spent.dollars) ? NULL : text_format("%.4f", spent.dollars).text);
}

json_t *collecting_describe(const WebRequest *request) {
    g_autoptr(ServerJob) job = jobs_find(request->jobs, name_of(request));
    if (!job)
        return json_null();
    JobState state = server_job_state(job);
    bool asking = text_equal(state.task, COLLECTING_TASK);
    if (!state.ended)
        return json_pack("{s:b, s:I, s:I}", "running", true, "settled",
                         (json_int_t)(asking ? state.done : 0), "samples",
                         (json_int_t)(asking ? state.total : 0));
    if (!request->open_run || request->role < ROLE_OWNER)
        return json_null();
    const Collecting *collecting = server_job_data(job);
    json_t *accounts = json_array();
    FOR_EACH (account, collecting->accounts)
        if (account->due)
            json_array_append_new(accounts, describe_account(request, account));
    return json_pack("{s:b, s:o, s:o, s:b}", "running", false, "accounts", accounts, "faults",
                     request_describe_problems(collecting->problems, &OPERATION_COLLECT), "faulty",
                     problems_count(collecting->problems) > 0);
}

static bool start(const WebRequest *request, int64_t requests_max) {
    Arena *arena = arena_new();
    Collecting *collecting = ARENA_NEW(arena, Collecting, 1);
    Selection selection = {arena_strdup(arena, request_text(request, "engine")),
                           request_field(request, "ahead") != NULL,
                           request_field(request, "retryFailed") != NULL};
    *collecting = (Collecting){arena_strdup(arena, request->handle->dir),
                               request->keys_file,
                               requests_max,
                               selection,
                               problems_new(),
                               .arena = arena};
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

/* The job outlives the request and its caller, so the role is checked here. */
static bool check_role(const WebRequest *request) {
    return request->role >= OPERATION_COLLECT.role ||
           problems_add(request->problems, RULE_NOT_ALLOWED, NOWHERE,
                        "Only an owner may start or stop a collection.\nAsk the owner.");
}

static bool check_sample_is_meant(const WebRequest *request) {
    return !request->open_run->panel->sample || request_field(request, "billed") ||
           problems_add(request->problems, RULE_USAGE, NOWHERE,
                        "This is sample data, but the services would bill each request.\n"
                        "Tick the box to collect all the same.");
}

static void go_back(WebRequest *request, const char *notice) {
    request_redirect(request, request_address(request, "%s", request->route->path), notice);
}

void collecting_start(WebRequest *request) {
    if (!check_role(request))
        return;
    g_autoptr(ServerJob) last = jobs_find(request->jobs, name_of(request));
    int64_t most = -1;
    if (last && !server_job_state(last).ended)
        go_back(request, TR("A collection is already under way, and takes all that is due."));
    else if (check_sample_is_meant(request) &&
             request_number(request, "most", TR("The most requests"), 1, INT32_MAX, &most) &&
             start(request, most))
        go_back(request, NULL);
}

void collecting_stop(WebRequest *request) {
    if (!check_role(request))
        return;
    g_autoptr(ServerJob) job = jobs_find(request->jobs, name_of(request));
    if (job)
        server_job_stop(job);
    go_back(request, NULL);
}

/* What the page's script asks for, to move its bar. */
static void get(WebRequest *request) {
    request_send_json(request, collecting_describe(request));
}

const Route ROUTE_COLLECTING = {"collecting", .role = ROLE_REVIEWER, .is_instant = true,
                                .get = get};
