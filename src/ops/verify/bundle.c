#include "workflow/verify/bundle.h"
#include "ops/context.h"
#include "ops/input.h"
#include "ops/verify/verify.h"

typedef struct {
    const char *out;
    int basis; /* a position in BUNDLE_BASIS_NAMES */
} Input;

/* Today's suggestions are no basis for a bundle: another release could not recompute them. */
static const char *const BUNDLE_BASIS_NAMES[] = {"reviewed", "audited", NULL};
static const Basis BUNDLE_BASES[] = {BASIS_REVIEWED, BASIS_AUDITED};

static const Member FIELDS[] = {
    MEMBER(Input, out, "out", &OUT_FILE_SHAPE, "the ZIP to make (default: in the run's bundles/)",
           .optional = true),
    MEMBER(Input, basis, "basis", CHOICE_OF(BUNDLE_BASIS_NAMES),
           "audited packs the report over all answers, once a random sample of them is reviewed",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static bool run(OpCall *call, const void *given, void *value) {
    const Input *input = given;
    VerifyResult *result = value;
    const char *out = op_output_path(call, input->out, "bundles", ".zip");
    result->verification.arena = call->arena;
    if (bundle_make(call->run, BUNDLE_BASES[input->basis], out, &result->verification, call->job))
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
