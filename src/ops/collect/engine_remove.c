#include "ops/collect/results.h"
#include "workflow/collect/engines.h"

typedef struct {
    const char *name;
} Input;

static const Member FIELDS[] = {MEMBER(Input, name, "name", &TEXT_SHAPE, "the engine's name")};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static bool run(OpCall *call, const void *input, void *result) {
    return engines_remove(call->open_run, ((const Input *)input)->name) &&
           engines_result_fill(call, result);
}

const Operation OPERATION_ENGINE_REMOVE = {
    "engine.remove",
    "Stop collecting with an engine",
    "Its captures stay. A public surface stays in the plan, to be captured by hand.",
    .input = &INPUT,
    .result = &ENGINES_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .run = run,
};
