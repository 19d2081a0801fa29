#include "ops/collect/judge.h"

#include "ops/collect/runner_input.h"
#include "workflow/judge/judging.h"

typedef struct {
    RunnerInput runner;
    CaseSelection selection;
} Input;

static const Member FIELDS[] = {
    RUNNER_CAP_FIELDS(Input),
    MEMBER(Input, selection.again, "again", &BOOL_SHAPE,
           "also judge what only another model, or earlier instructions, judged", .optional = true),
    MEMBER(Input, selection.retry_failed, "retryFailed", &BOOL_SHAPE,
           "also ask again where the reply was unusable", .optional = true),
    RUNNER_RETRY_FIELDS(Input),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member REQUEST_MEMBERS[] = {
    MEMBER(JudgeRequest, capture_id, "captureId", &TEXT_SHAPE, "the id of a capture"),
    MEMBER(JudgeRequest, url, "url", &TEXT_SHAPE, "the address, without any key"),
    MEMBER(JudgeRequest, body, "body", &JSON_SHAPE, "what a POST would send"),
};
static const Shape REQUEST = {OBJECT_OF(JudgeRequest, REQUEST_MEMBERS)};

#define COUNT(field, name, help) MEMBER(JudgeResult, field, name, &TALLY_SHAPE, help)
static const Member MEMBERS[] = {
    MEMBER(JudgeResult, planned, "planned", LIST_SHAPE_OF(&REQUEST),
           "in a dry run, the request for each answer", .optional = true),
    MEMBER(JudgeResult, model, "model", &TEXT_SHAPE, "the model to ask for"),
    COUNT(due, "due", "the answers that waited for the judge"),
    COUNT(requests, "requests", "the requests that were sent"),
    COUNT(judged, "judged", "the answers that were judged"),
    COUNT(failures, "failedAttempts", "the attempts that failed"),
    COUNT(unusable, "unusable", "the answers left out, as an earlier reply was unusable"),
    MEMBER(JudgeResult, stopped, "stopped", &BOOL_SHAPE, "whether the judge had to stop"),
    SPENT_MEMBERS(JudgeResult),
    MEMBER(JudgeResult, monthly_use, "monthlyUse", &MONTHLY_USE_OR_NULL_SHAPE,
           "the client's requests this month, toward which these count", .optional = true),
};
static const Shape RESULT = {OBJECT_OF(JudgeResult, MEMBERS)};

static void plan_requests(const OpCall *call, const Judging *judging, const RunnerOptions *options,
                          JudgeResult *result) {
    size_t most = runner_count_first_requests(judging->collection, options);
    result->planned.items = ARENA_NEW(call->arena, JudgeRequest, most + 1);
    for (size_t i = 0; i < most; i++) {
        PlannedRequest request =
            plan_request(call, &judging->workload->service, &judging->workload->samples.items[i]);
        result->planned.items[result->planned.count++] =
            (JudgeRequest){arena_strdup(call->arena, judging->cases.due.items[i].capture_id),
                           request.url, request.body};
    }
}

static bool run(OpCall *call, const void *value, void *out) {
    const Input *input = value;
    JudgeResult *result = out;
    bool is_dry = input->runner.dry_run;
    RunnerOptions options = runner_options_of(call, &input->runner);
    g_autoptr(Keys) keys = is_dry ? NULL : keys_load_private(call->keys_file, call->problems);
    g_autoptr(Judging) judging = is_dry ? judging_new(call->open_run, input->selection)
                                 : keys ? judging_begin(call->open_run, input->selection, keys)
                                        : NULL;
    if (!judging)
        return false;
    if (is_dry)
        plan_requests(call, judging, &options, result);
    else
        judging_run(call->open_run, judging, &options);
    const EngineTally *tally = &judging->workload->tally;
    *result = (JudgeResult){result->planned,
                            arena_strdup(call->arena, judging->workload->service.engine->model),
                            (int64_t)judging->cases.due.count,
                            (int64_t)tally->requests,
                            (int64_t)tally->answered,
                            (int64_t)tally->failures,
                            (int64_t)judging->cases.unusable,
                            tally->stopped,
                            spent_of(tally->usage),
                            request_budget_use(judging->collection->budget, call->arena),
                            judging_account(judging, call->arena)};
    return true;
}

const Operation OPERATION_JUDGE = {
    "judge",
    "Ask the judge for a second opinion on each answer",
    "It sends each answer, with its question and the tracked brands, to the model that you chose. "
    "Nothing is paid for twice, and the labels stay suggestions.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .is_long = true,
    .run = run,
};
