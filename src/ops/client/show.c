#include "ops/client/client.h"

static bool run(OpCall *call, const void *input, void *result) {
    (void)input;
    const char *dir = op_client_dir(call);
    return dir && client_result_fill(call, dir, result);
}

const Operation OPERATION_CLIENT_SHOW = {
    "client.show",
    "Show a client's cycles, oldest first",
    "A cycle that was renamed, or moved within the client's folder, is shown where it is now.",
    .result = &CLIENT_RESULT_SHAPE,
    .role = ROLE_REVIEWER,
    .run = run,
};
