#include "ops/notify/notify.h"

static bool run(OpCall *call, const void *value, void *result) {
    const ChannelName *input = value;
    ChannelScope scope;
    const Channel *channel =
        op_channel_scope(call, &scope) ? op_find_channel(call, &scope, input->name) : NULL;
    return channel && channel_remove(channel, call->problems) && channels_result_fill(call, result);
}

const Operation OPERATION_CHANNEL_REMOVE = {
    "channel.remove",
    "Remove a channel",
    "Its password or address is erased, and what waits for it is never sent.",
    .input = &CHANNEL_NAME_SHAPE,
    .result = &CHANNELS_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .writes = true,
    .run = run,
};
