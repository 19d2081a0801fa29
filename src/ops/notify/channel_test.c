#include "model/made_id.h"
#include "ops/notify/notify.h"
#include "workflow/notify/send.h"

static const Member MEMBERS[] = {
    MEMBER(ChannelName, name, "name", &TEXT_SHAPE, "the channel that took the test message"),
};
static const Shape RESULT = {OBJECT_OF(ChannelName, MEMBERS)};

static bool run(OpCall *call, const void *value, void *result) {
    const ChannelName *input = value;
    ChannelScope scope;
    const Channel *channel =
        op_channel_scope(call, &scope) ? op_find_channel(call, &scope, input->name) : NULL;
    if (!channel)
        return false;
    Message message = {.id = made_id_new('t', call->arena),
                       .queued_at = moment_from(call->job->now, call->arena),
                       .notice = notice_of_test(channel->name, call->arena)};
    const char *fault = channel_send(channel, &message, call->arena, call->problems).fault;
    ((ChannelName *)result)->name = channel->name;
    return !fault || channel_report_fault(channel, fault, "", NOWHERE, call->problems);
}

const Operation OPERATION_CHANNEL_TEST = {
    "channel.test",
    "Send a test message to a channel",
    "The message is real. It is not stored, and not tried again.",
    .input = &CHANNEL_NAME_SHAPE,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .writes = true,
    .is_long = true,
    .run = run,
};
