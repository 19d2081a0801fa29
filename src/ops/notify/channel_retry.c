#include "ops/notify/notify.h"

static const Member MEMBERS[] = {DELIVERED_MEMBERS(RetryResult, delivered)};
static const Shape RESULT = {OBJECT_OF(RetryResult, MEMBERS)};

/* One client's failure stops no other. */
static bool run(OpCall *call, const void *input, void *value) {
    (void)input;
    RetryResult *result = value;
    ChannelScope scope;
    if (!op_channel_scope(call, &scope))
        return false;
    FOR_EACH (found, scope.clients)
        if (!job_is_stopped(call->job))
            notify_deliver_now(found->dir, &result->delivered, call->job);
    return true;
}

const Operation OPERATION_CHANNEL_RETRY = {
    "channel.retry",
    "Send the digests and alerts that wait",
    "Tracking does this by itself. What a channel has taken is never sent to it again.",
    .result = &RESULT,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .writes = true,
    .is_long = true,
    .run = run,
};
