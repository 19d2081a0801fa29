#include "ops/collect/runner_input.h"

typedef struct {
    RunnerInput runner;
    Selection selection;
} Input;

#define OPTIONAL(...) MEMBER(Input, __VA_ARGS__, .optional = true)
static const Member FIELDS[] = {
    RUNNER_CAP_FIELDS(Input),
    OPTIONAL(selection.engine, "engine", &TEXT_SHAPE, "only this engine"),
    OPTIONAL(selection.ahead, "ahead", &BOOL_SHAPE, "also collect what is planned for later days"),
    OPTIONAL(selection.everything_failed, "retryFailed", &BOOL_SHAPE,
             "also ask again what was given up"),
    RUNNER_RETRY_FIELDS(Input),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member REQUEST_MEMBERS[] = {
    MEMBER(PlannedRequest, engine, "engine", &TEXT_SHAPE, "the engine's name"),
    MEMBER(PlannedRequest, prompt_id, "promptId", &TEXT_SHAPE, "the question's id"),
    MEMBER(PlannedRequest, session_number, "sessionNumber", &COUNT_SHAPE, "the session"),
    MEMBER(PlannedRequest, method, "method", &TEXT_SHAPE, "GET or POST"),
    MEMBER(PlannedRequest, url, "url", &TEXT_SHAPE, "the address, without any key"),
    MEMBER(PlannedRequest, body, "body", &JSON_OR_NULL_SHAPE, "what a POST would send"),
};
static const Shape REQUEST = {OBJECT_OF(PlannedRequest, REQUEST_MEMBERS)};

#define COUNT(field, name, help) MEMBER(EngineAccount, field, name, &TALLY_SHAPE, help)
static const Member ACCOUNT_MEMBERS[] = {
    MEMBER(EngineAccount, name, "name", &TEXT_SHAPE, "the engine's name"),
    COUNT(due, "due", "the samples that were due"),
    COUNT(requests, "requests", "the requests that were sent"),
    COUNT(answered, "answered", "the samples that were answered"),
    COUNT(failures, "failedAttempts", "the attempts that failed"),
    COUNT(given_up, "givenUp", "the samples left out, as refused, cut off or empty too often"),
    COUNT(later, "later", "the samples planned for later days"),
    MEMBER(EngineAccount, stopped, "stopped", &BOOL_SHAPE, "whether the engine had to stop"),
    SPENT_MEMBERS(EngineAccount),
};
static const Shape ACCOUNT = {OBJECT_OF(EngineAccount, ACCOUNT_MEMBERS)};

static const Member MEMBERS[] = {
    MEMBER(CollectResult, requests, "requests", LIST_SHAPE_OF(&REQUEST),
           "in a dry run, the first request of each attempt", .optional = true),
    MEMBER(CollectResult, due, "due", &TALLY_SHAPE, "the samples that were due"),
    MEMBER(CollectResult, engines, "engines", LIST_SHAPE_OF(&ACCOUNT), "what each engine did"),
    MEMBER(CollectResult, monthly_use, "monthlyUse", &MONTHLY_USE_OR_NULL_SHAPE,
           "the client's requests this month, toward which these count", .optional = true),
};
static const Shape RESULT = {OBJECT_OF(CollectResult, MEMBERS)};

static void plan_requests(const OpCall *call, const Collection *collection,
                          const RunnerOptions *options, CollectResult *result) {
    size_t most = runner_count_first_requests(collection, options);
    /* Never NULL, so that an empty list is still written. */
    result->requests.items = ARENA_NEW(call->arena, PlannedRequest, most + 1);
    FOR_EACH (workload, collection->workloads)
        FOR_EACH (sample, workload->samples)
            if (result->requests.count < most)
                result->requests.items[result->requests.count++] =
                    plan_request(call, &workload->service, sample);
}

static EngineAccount account_of(const Workload *workload, Arena *arena) {
    const EngineTally *tally = &workload->tally;
    return (EngineAccount){.name = arena_strdup(arena, workload->service.engine->name),
                           .due = (int64_t)workload->samples.count,
                           .requests = (int64_t)tally->requests,
                           .answered = (int64_t)tally->answered,
                           .failures = (int64_t)tally->failures,
                           .given_up = (int64_t)workload->given_up,
                           .later = (int64_t)workload->later,
                           .stopped = tally->stopped,
                           .spent = spent_of(tally->usage),
                           .sentences = workload_account(workload, arena)};
}

static bool run(OpCall *call, const void *value, void *out) {
    const Input *input = value;
    CollectResult *result = out;
    RunnerOptions options = runner_options_of(call, &input->runner);
    g_autoptr(Keys) keys =
        input->runner.dry_run ? NULL : keys_load_private(call->keys_file, call->problems);
    g_autoptr(Collection) collection = NULL;
    if (input->runner.dry_run)
        collection = collection_new(call->open_run, input->selection, NULL);
    else if (keys)
        collection = collection_begin(call->open_run, input->selection, keys);
    if (!collection)
        return false;
    *result = (CollectResult){.due = (int64_t)collection->samples,
                              .is_dry_run = input->runner.dry_run,
                              .requests_max = options.requests_max};
    if (input->runner.dry_run)
        plan_requests(call, collection, &options, result);
    else if (runner_run(call->open_run, collection, &ERRAND_COLLECT, &options))
        collection_warn_of_given_up(call->open_run, input->selection);
    FOR_EACH (workload, collection->workloads)
        *LIST_ADD(call->arena, result->engines) = account_of(workload, call->arena);
    result->monthly_use = request_budget_use(collection->budget, call->arena);
    return true;
}

const Operation OPERATION_COLLECT = {
    "collect",
    "Ask the engines what is due in the plan, and file every attempt",
    "The services bill each request. Stopping it loses only what is in flight, and running it "
    "again goes on from there.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .is_long = true,
    .run = run,
};
