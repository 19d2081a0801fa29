#include "ops/collect/engine_input.h"

static const Member FIELDS[] = {ENGINE_SETTING_FIELDS(true)};
static const Shape INPUT = {OBJECT_OF(EngineInput, FIELDS)};

const Operation OPERATION_ENGINE_ADD = {
    "engine.add",
    "Set up a service that collects one surface, or change one",
    "Its surface joins the plan. For an engine that exists, only what you name changes, and the "
    "value `default` takes a setting away. Keys are never settings.",
    .input = &INPUT,
    .result = &ENGINES_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .run = engine_input_save,
};
