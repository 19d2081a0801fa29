#include "ops/notify/channel_input.h"

static const Member FIELDS[] = {
    MEMBER(ChannelInput, name, "name", &FILLED_TEXT_SHAPE, "the channel's name, or its id"),
    CHANNEL_SETTING_FIELDS,
    OPTIONAL_CHANNEL_FIELD(has_no_login, "noLogin", &BOOL_SHAPE,
                           "forget the user name and password"),
    OPTIONAL_CHANNEL_FIELD(is_for_all, "allClients", &BOOL_SHAPE, "send for every client again"),
};
static const Shape INPUT = {OBJECT_OF(ChannelInput, FIELDS)};

static bool run(OpCall *call, const void *value, void *result) {
    const ChannelInput *input = value;
    if (input->is_for_all && input->clients.count)
        return op_refuse(call, "client",
                         NAME_FIELD("client") " and " NAME_FIELD(
                             "allClients") " contradict each other.\nGive one of them.");
    ChannelScope scope;
    const Channel *channel =
        op_channel_scope(call, &scope) ? op_find_channel(call, &scope, input->name) : NULL;
    return channel && channel_input_save(call, &scope, *channel, result);
}

const Operation OPERATION_CHANNEL_EDIT = {
    "channel.edit",
    "Change the channel",
    "Only what you give changes, and the messages that wait for it still do. Another mail server, "
    "port or user name needs the password again.",
    .input = &INPUT,
    .result = &CHANNELS_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .writes = true,
    .run = run,
};
