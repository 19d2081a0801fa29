#include "ops/collect/engine_input.h"

static const Member FIELDS[] = {ENGINE_SETTING_FIELDS(false), ENGINE_KEY_FIELDS(true)};
static const Shape INPUT = {OBJECT_OF(EngineInput, FIELDS)};

const Operation OPERATION_ENGINE_CONNECT = {
    "engine.connect",
    "Set up a service with its address and its key",
    "An engine whose address is set this way is sent only the key that is stored for that address.",
    .input = &INPUT,
    .result = &ENGINES_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .is_for_pages = true,
    .is_for_server_owner = true,
    .run = engine_input_save,
};
