#include "ops/client/client.h"
#include "ops/input.h"
#include "workflow/client/adoption.h"

static const Member FIELDS[] = {
    MEMBER(Adoption, runs, "runs", &PATHS_SHAPE,
           "runs, or folders of runs (default: those in the client's folder)", .optional = true),
    MEMBER(Adoption, name, "name", &FILLED_TEXT_SHAPE,
           "the client's name (default: the one it has, else its brand's)", .optional = true),
    MEMBER(Adoption, other_brand, "otherBrand", &BOOL_SHAPE,
           "take a run even though its brand has another site", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Adoption, FIELDS)};

static bool run(OpCall *call, const void *input, void *value) {
    ClientResult *result = value;
    Adoption adoption = *(const Adoption *)input;
    adoption.dir = op_client_dir(call);
    return adoption.dir && adoption_perform(&adoption, &result->changed, call->job) &&
           client_result_fill(call, adoption.dir, result);
}

const Operation OPERATION_CLIENT_ADOPT = {
    "client.adopt",
    "Take existing runs into a client, or find a moved one again",
    "It makes the client if need be. Each run brings the cycles before and after it, and all are "
    "put in the order in which they began. No run is moved, and no record is changed.",
    .input = &INPUT,
    .result = &CLIENT_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .writes = true,
    .is_local = true,
    .run = run,
};
