#include "ops/notify/notify.h"

static bool run(OpCall *call, const void *input, void *result) {
    (void)input;
    return channels_result_fill(call, result);
}

const Operation OPERATION_CHANNEL_LIST = {
    "channel.list",
    "List the channels, and what waits for each",
    "It takes in those of the folders above, and of the clients inside.",
    .result = &CHANNELS_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .run = run,
};
