#include "ops/traffic/traffic.h"

typedef struct {
    const char *id;
} Removal;

static const Member FIELDS[] = {
    MEMBER(Removal, id, "id", &FILLED_TEXT_SHAPE, "the import's id, from the list of imports"),
};
static const Shape REMOVAL = {OBJECT_OF(Removal, FIELDS)};

static bool run(OpCall *call, const void *given, void *result) {
    const Removal *input = given;
    const History *history = traffic_op_history(call);
    *(Removal *)result = *input;
    return history && traffic_remove(history, input->id, call->job);
}

const Operation OPERATION_TRAFFIC_REMOVE = {
    "traffic.remove",
    "Remove an import of traffic",
    "Its figures are erased. Importing the file again brings them back.",
    .input = &REMOVAL,
    .result = &REMOVAL,
    .role = ROLE_OWNER,
    .writes = true,
    .run = run,
};
