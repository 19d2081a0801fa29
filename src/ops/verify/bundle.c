#include "workflow/verify/bundle.h"
#include "ops/context.h"
#include "ops/input.h"
#include "ops/verify/verify.h"

typedef struct {
    const char *out;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, out, "out", &OUT_FILE_SHAPE, "the ZIP to make (default: in the run's bundles/)",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static bool run(OpCall *call, const void *input, void *value) {
    VerifyResult *result = value;
    const char *out = op_output_path(call, ((const Input *)input)->out, "bundles", ".zip");
    result->verification.arena = call->arena;
    if (bundle_make(call->run, out, &result->verification, call->job))
        result->out = out;
    verify_result_complete(call, result);
    return result->verification.opened;
}

const Operation OPERATION_BUNDLE = {
    "bundle",
    "Pack a run and its report into one ZIP that a client can check",
    "It verifies the run, writes its panel, subjects, journals, evidence and report in the BagIt "
    "layout, and gives the digest. No engine, key, index, memo or ledger goes in.",
    .input = &INPUT,
    .result = &VERIFY_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_RUN,
    .writes = true,
    .is_long = true,
    .run = run,
};
