#include "base/text.h"
#include "ops/collect/results.h"
#include "workflow/collect/collection.h"
#include "workflow/collect/engines.h"

typedef struct {
    const char *name;
    const char *prompt;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, name, "name", &TEXT_SHAPE, "the engine's name"),
    MEMBER(Input, prompt, "prompt", &TEXT_SHAPE, "the question's id (default: the panel's first)",
           .optional = true, .label = "Question"),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(TrialResult, outcome, "outcome", CHOICE_OF(OUTCOME_NAMES), "how the attempt ended"),
    MEMBER(TrialResult, model, "model", &TEXT_OR_NULL_SHAPE, "the model that answered"),
    MEMBER(TrialResult, text, "text", &TEXT_OR_NULL_SHAPE, "the answer", .label = "Answer"),
    MEMBER(TrialResult, requests, "requests", &TALLY_SHAPE, "the requests that were sent"),
    SPENT_MEMBERS(TrialResult),
};
static const Shape RESULT = {OBJECT_OF(TrialResult, MEMBERS)};

static void describe(OpCall *call, const LiveAttempt *attempt, size_t requests,
                     TrialResult *result) {
    const Capture *capture = &attempt->filing.capture;
    *result = (TrialResult){capture->outcome,
                            arena_strdup(call->arena, capture->conditions.model),
                            arena_strdup(call->arena, capture->text),
                            (int64_t)requests,
                            spent_of(attempt->verdict.usage),
                            attempt->exchange.prompt->text,
                            capture_cited_urls(capture, call->arena).count,
                            usage_text(attempt->verdict.usage, call->arena)};
    if (outcome_status(capture->outcome) != STATUS_VALID)
        problems_add(
            call->problems, RULE_SERVICE, NOWHERE,
            "The outcome is \"%s\": %s.\nCheck the key, the model and the engine's other settings.",
            OUTCOME_NAMES[capture->outcome], QUOTE(capture->reason));
}

static bool run(OpCall *call, const void *value, void *result) {
    const Input *input = value;
    g_autoptr(Keys) keys = keys_load_private(call->keys_file, call->problems);
    if (!keys)
        return false;
    Check check = {call->problems, .arena = call->arena};
    const Engine *engine = engines_check_find(call->open_run->settings->engines, input->name,
                                              &CHECK_AT_FIELD(&check, "name"));
    const Prompt *prompt = panel_check_prompt(
        call->panel, input->prompt ? input->prompt : call->panel->prompts.items[0].id,
        RULE_PANEL_MISMATCH, NULL, &CHECK_AT_FIELD(&check, "prompt"));
    Service service;
    if (!engine || !prompt || !service_prepare(&service, engine, call->panel, keys, call->problems))
        return false;
    g_autoptr(RequestBudget) budget = request_budget_of_run(call->run, call->job);
    if (!budget)
        return false;
    size_t requests = 0;
    g_autoptr(LiveAttempt) attempt =
        engines_try(&service, call->panel, prompt, budget, &requests, call->job);
    if (attempt)
        describe(call, attempt, requests, result);
    else if (!problems_errors(call->problems))
        problems_add(call->problems, RULE_LIMIT, NOWHERE,
                     "%s A test counts toward that cap.\nRaise it with " NAME_OPERATION(
                         "client.cadence") ".",
                     monthly_use_text(request_budget_use(budget, call->arena), call->arena));
    return attempt != NULL;
}

const Operation OPERATION_ENGINE_TEST = {
    "engine.test",
    "Ask one question, to see that an engine works",
    "The request is real, and the service bills it. Nothing is filed.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .is_long = true,
    .run = run,
};
