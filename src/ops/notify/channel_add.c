#include "base/os/folder_lock.h"
#include "base/text.h"
#include "model/made_id.h"
#include "ops/notify/channel_input.h"

static const Member FIELDS[] = {
    MEMBER(ChannelInput, name, "name", &SHORT_LINE_SHAPE, "a name for the channel"),
    MEMBER(ChannelInput, kind, "kind", CHOICE_OF(CHANNEL_KIND_NAMES), "how messages are sent"),
    CHANNEL_SETTING_FIELDS,
};
static const Shape INPUT = {OBJECT_OF(ChannelInput, FIELDS)};

/* A channel whose secret never reached the disk is completed by adding it again. */
static bool run(OpCall *call, const void *value, void *result) {
    const ChannelInput *input = value;
    ChannelScope scope;
    g_autoptr(FolderLock) lock =
        op_channel_scope(call, &scope) ? folder_lock_exclusive(scope.dir, call->problems) : NULL;
    ChannelsResult held = {0};
    if (!lock || !channels_result_fill(call, &held))
        return false;
    Channel channel = {made_id_new('n', call->arena), input->name, input->kind, .dir = scope.dir};
    FOR_EACH (state, held.channels) {
        if (!text_equal(state->channel.name, input->name))
            continue;
        if (state->is_ready || !fs_is_same(state->channel.dir, scope.dir))
            return problems_add(call->problems, RULE_DUPLICATE_ID, AT_FIELD("name"),
                                "There is a channel %s already.\nChoose another name. Or change "
                                "that one, with " NAME_OPERATION("channel.edit") ".",
                                QUOTE(input->name));
        channel.id = state->channel.id;
    }
    return channel_input_save(call, &scope, channel, result);
}

const Operation OPERATION_CHANNEL_ADD = {
    "channel.add",
    "Add a channel for digests and alerts",
    "It is e-mail, a Slack webhook or a plain JSON webhook, for the clients of a folder. It gets "
    "only messages from now on. Its password or address is kept apart, and is never shown again.",
    .input = &INPUT,
    .result = &CHANNELS_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .writes = true,
    .run = run,
};
