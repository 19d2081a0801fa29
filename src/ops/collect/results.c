#include "ops/collect/results.h"

#include "workflow/capture/keys.h"

#include <math.h>

Spent spent_of(Usage usage) {
    return (Spent){usage.has_tokens ? (double)usage.input_tokens : NAN,
                   usage.has_tokens ? (double)usage.output_tokens : NAN,
                   usage.has_cost ? round(usage.dollars * 1e9) / 1e9 : NAN};
}

static const Member KEY_MEMBERS[] = {
    MEMBER(KeyState, engine, "engine", &TEXT_SHAPE, "the engine's name"),
    MEMBER(KeyState, variables, "variables", &TEXTS_SHAPE,
           "the variables that hold its key; none where it needs no key"),
    MEMBER(KeyState, is_set, "set", &BOOL_SHAPE, "whether it has its key"),
    MEMBER(KeyState, source, "source", &TEXT_OR_NULL_SHAPE,
           "\"stored\" where it takes a stored key", .optional = true),
};
static const Shape KEY = {OBJECT_OF(KeyState, KEY_MEMBERS)};

static const Member MEMBERS[] = {
    MEMBER(EnginesResult, engines, "engines", &ENGINES_SHAPE, "the run's engines"),
    MEMBER(EnginesResult, keys, "keys", LIST_SHAPE_OF(&KEY), "where each one's key comes from"),
};
const Shape ENGINES_RESULT_SHAPE = {OBJECT_OF(EnginesResult, MEMBERS)};

static KeyState key_state(const Engine *engine, const Keys *keys, Arena *arena) {
    const Adapter *adapter = adapter_named(engine->adapter);
    KeyState state = {engine->name, .is_set = adapter && keys_present(keys, engine, adapter)};
    if (adapter && (state.is_set ? keys_is_stored(keys, engine, adapter)
                                 : engine->key_source && keys_needed(engine, adapter)))
        state.source = KEY_SOURCE_STORED;
    else if (state.is_set || (adapter && keys_needed(engine, adapter)))
        state.variables = keys_variables(engine, adapter, arena);
    return state;
}

/* No remote caller is told a variable's name, nor a member of a team an address. */
static void withhold(const OpCall *call, EnginesResult *result) {
    FOR_EACH (key, result->keys)
        key->variables = (TextList){0};
    FOR_EACH (engine, result->engines) {
        engine->key_variable = NULL;
        engine->base_url = call->caller ? NULL : engine->base_url;
    }
}

bool engines_result_fill(const OpCall *call, EnginesResult *result) {
    g_autoptr(Keys) keys = keys_load_private(call->keys_file, call->problems);
    const Settings *settings = call->open_run->settings;
    if (!keys)
        return false;
    result->engines = *(Engines *)shape_copy(&ENGINES_SHAPE, &settings->engines, call->arena);
    FOR_EACH (engine, result->engines)
        *LIST_ADD(call->arena, result->keys) = key_state(engine, keys, call->arena);
    if (call->is_remote)
        withhold(call, result);
    if (settings->plan)
        result->planned = call->panel->prompts.count * (size_t)settings->plan->sessions;
    return true;
}
