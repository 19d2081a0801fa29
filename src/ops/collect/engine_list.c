#include "ops/collect/results.h"

static bool run(OpCall *call, G_GNUC_UNUSED const void *input, void *result) {
    return engines_result_fill(call, result);
}

const Operation OPERATION_ENGINE_LIST = {
    "engine.list",
    "Show the engines, and whether their keys are set",
    "They are kept in the run's settings.json.",
    .result = &ENGINES_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .run = run,
};
