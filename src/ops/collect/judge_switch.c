#include "base/text.h"
#include "ops/collect/engine_input.h"
#include "ops/collect/judge.h"
#include "sources/llm/judge.h"
#include "workflow/judge/judging.h"

static const Member FIELDS[] = {
    MEMBER(EngineInput, adapter, "service", CHOICE_OF(JUDGE_ADAPTER_NAMES), "the service"),
    MEMBER(EngineInput, engine.model, "model", &TEXT_SHAPE, "the model to ask for"),
    ENGINE_REQUEST_FIELDS(false),
    ENGINE_FIELD(secret, "secret", &FILE_SHAPE, "the key, unless one is stored for this service",
                 .label = "Key"),
};
static const Shape INPUT = {OBJECT_OF(EngineInput, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(JudgeChoice, service, "service", &TEXT_OR_NULL_SHAPE, "the service"),
    MEMBER(JudgeChoice, model, "model", &TEXT_OR_NULL_SHAPE, "the model to ask for"),
    MEMBER(JudgeChoice, address, "address", &TEXT_OR_NULL_SHAPE, "the service's address"),
};
static const Shape RESULT = {OBJECT_OF(JudgeChoice, MEMBERS)};

/* The judge as it is, else the way in of an engine that uses the same service. NULL with neither.
 */
static const Engine *find_start(const Settings *settings, const char *adapter, Arena *arena) {
    if (settings->judge && text_equal(settings->judge->adapter, adapter))
        return settings->judge;
    FOR_EACH (engine, settings->engines) {
        if (!text_equal(engine->adapter, adapter))
            continue;
        Engine *start = ARENA_NEW(arena, Engine, 1);
        *start = (Engine){.adapter = adapter,
                          .base_url = engine->base_url,
                          .key_variable = engine->key_variable,
                          .key_source = engine->key_source};
        return start;
    }
    return NULL;
}

static bool switch_on(OpCall *call, const void *value, void *result) {
    const EngineInput *input = value;
    const Adapter *adapter = adapter_named(JUDGE_ADAPTER_NAMES[input->adapter]);
    const Engine *start = find_start(call->open_run->settings, adapter->name, call->arena);
    Engine changed = start ? *start : (Engine){.adapter = adapter->name};
    changed.name = "judge";
    changed.surface = arena_printf(call->arena, "api/%s/judge", adapter->name);
    if (!engine_input_apply(call, input, start, &changed))
        return false;
    /* Saving lets go of the settings that it borrows from. */
    const Engine *judge = shape_copy(&ENGINE_SHAPE, &changed, call->arena);
    bool has_key = op_given(call, "secret");
    const char *key = has_key ? engine_input_read_key(call, input, adapter) : NULL;
    *(JudgeChoice *)result = (JudgeChoice){
        adapter->name, judge->model, stored_key_address(adapter, judge->base_url, call->arena)};
    return (key || !has_key) && judge_save(call->open_run, judge, key) &&
           (!key || stored_key_put(adapter, judge->base_url, key, call->problems));
}

const Operation OPERATION_JUDGE_ON = {
    "judging.on",
    "Choose a model to give a second opinion",
    "From then on, judging and tracking send the answers to that service. It takes the address and "
    "the key of an engine that uses the same service, unless you give others.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .is_for_server_owner = true,
    .run = switch_on,
};

static bool switch_off(OpCall *call, const void *input G_GNUC_UNUSED, void *result G_GNUC_UNUSED) {
    return judge_save(call->open_run, NULL, NULL);
}

const Operation OPERATION_JUDGE_OFF = {
    "judging.off",
    "Stop asking for a second opinion",
    "No further answer is sent. What the judge has said so far still counts.",
    .result = &RESULT,
    .role = ROLE_OWNER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .run = switch_off,
};
