#include "ops/collect/engine_input.h"

static const Member FIELDS[] = {ENGINE_NAME_FIELD, ENGINE_KEY_FIELDS(false)};
static const Shape INPUT = {OBJECT_OF(EngineInput, FIELDS)};

static bool run(OpCall *call, const void *input, void *result) {
    Check check = {call->problems, AT_FIELD("name"), call->arena};
    return engines_check_find(call->open_run->settings->engines,
                              ((const EngineInput *)input)->engine.name, &check) &&
           engine_input_save(call, input, result);
}

const Operation OPERATION_ENGINE_KEY = {
    "engine.key",
    "Enter an engine's key",
    "It is stored outside every run, for all clients that use this service at this address, and "
    "is never shown again.",
    .input = &INPUT,
    .result = &ENGINES_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .is_for_server_owner = true,
    .run = run,
};
