#include "ops/notify/notify.h"

#include "base/phrase.h"
#include "base/text.h"
#include "store/client.h"
#include "store/secrets.h"
#include "workflow/notify/outbox.h"

static const Member NAME_FIELDS[] = {
    MEMBER(ChannelName, name, "name", &FILLED_TEXT_SHAPE, "the channel's name, or its id"),
};
const Shape CHANNEL_NAME_SHAPE = {OBJECT_OF(ChannelName, NAME_FIELDS)};

static const Shape NAMES_SHAPE = {SHAPE_LIST, .nullable = true, .items = &TEXT_SHAPE};
static const Member STATE_MEMBERS[] = {
    MEMBER(ChannelState, channel.id, "id", &TEXT_SHAPE, "its lasting id"),
    MEMBER(ChannelState, channel.name, "name", &TEXT_SHAPE, "its name"),
    MEMBER(ChannelState, channel.kind, "kind", CHOICE_OF(CHANNEL_KIND_NAMES), "its kind"),
    MEMBER(ChannelState, channel.dir, "dir", &TEXT_SHAPE, "the folder whose clients it is for"),
    MEMBER(ChannelState, client_names, "clients", &NAMES_SHAPE,
           "the clients that it is limited to, or null for all"),
    MEMBER(ChannelState, channel.mail, "mail", &MAIL_SETTINGS_SHAPE, "the settings of e-mail"),
    MEMBER(ChannelState, is_ready, "ready", &BOOL_SHAPE,
           "whether its password or address is stored for this user"),
    MEMBER(ChannelState, waiting, "waiting", &TALLY_SHAPE, "the messages that wait for it"),
    MEMBER(ChannelState, fault, "fault", &TEXT_OR_NULL_SHAPE, "why they wait"),
    MEMBER(ChannelState, last_sent_at, "lastSentAt", &TIME_OR_NULL_SHAPE,
           "when it last took a digest or an alert"),
};
static const Shape STATE_SHAPE = {OBJECT_OF(ChannelState, STATE_MEMBERS)};
static const Member RESULT_MEMBERS[] = {
    MEMBER(ChannelsResult, channels, "channels", LIST_SHAPE_OF(&STATE_SHAPE), "the channels"),
};
const Shape CHANNELS_RESULT_SHAPE = {OBJECT_OF(ChannelsResult, RESULT_MEMBERS)};

static const char *folder_of(OpCall *call) {
    const char *named = op_clients_folder(call);
    if (!named)
        return NULL;
    g_autofree char *run = fs_find_above(named, run_is_at);
    if (!run)
        return named;
    char *client = client_follow_link(run, call->problems);
    if (!client && !problems_errors(call->problems) && !(client = client_locate(run)))
        problems_add(call->problems, RULE_INPUT_MISSING, IN_FILE(run),
                     "This run belongs to no client, and digests are about clients.\nName the "
                     "folder of your clients, or use " NAME_OPERATION("client.adopt") ".");
    return arena_take(call->arena, client);
}

bool op_channel_scope(OpCall *call, ChannelScope *scope) {
    *scope = (ChannelScope){folder_of(call)};
    if (!scope->dir)
        return false;
    TextList dirs = {0};
    scope->clients = clients_find(scope->dir, &dirs, call->arena, call->problems);
    FOR_EACH (damaged, dirs)
        problems_add(call->problems, RULE_CYCLE_LEFT_OUT, IN_FILE(*damaged),
                     "This client cannot be read, and is left out.\n"
                     "See why with " NAME_OPERATION("client.show") ".");
    FOR_EACH (found, scope->clients)
        *LIST_ADD(call->arena, dirs) = found->dir;
    dirs = text_list_sorted(dirs, call->arena);
    return !problems_errors(call->problems) &&
           channels_around(scope->dir, dirs, &scope->channels, call->arena, call->problems);
}

const Channel *op_find_channel(OpCall *call, const ChannelScope *scope, const char *name) {
    const Channel *found = NULL;
    TextList names = {0};
    FOR_EACH (channel, scope->channels) {
        *LIST_ADD(call->arena, names) = channel->name;
        if (!text_equal(channel->name, name) && !text_equal(channel->id, name))
            continue;
        if (found) {
            problems_add(call->problems, RULE_DUPLICATE_ID, AT_FIELD("name"),
                         "Several channels are called %s.\nGive %s for the one in %s, or %s.",
                         QUOTE(name), found->id, QUOTE(found->dir), channel->id);
            return NULL;
        }
        found = channel;
    }
    if (!found)
        problems_add(
            call->problems, RULE_RECORD_UNKNOWN, AT_FIELD("name"),
            "There is no channel %s here.\n%sSee them with " NAME_OPERATION("channel.list") ".",
            QUOTE(name), DID_YOU_MEAN(name, names));
    return found;
}

/* A client that is not in this folder is known only by its id. */
static TextList name_clients(TextList ids, const ChannelScope *scope, Arena *arena) {
    TextList names = {ids.items};
    FOR_EACH (id, ids) {
        const char *name = *id;
        FOR_EACH (found, scope->clients)
            if (text_equal(found->client->id, *id))
                name = found->client->name;
        *LIST_ADD(arena, names) = name;
    }
    return names;
}

static void count_deliveries(ChannelState *state, const Client *client, Messages messages) {
    FOR_EACH (message, messages) {
        const Delivery *delivery = message_delivery(message, state->channel.id);
        if (delivery && delivery->sent_at.at > state->last_sent_at.at)
            state->last_sent_at = delivery->sent_at;
        if (!delivery || delivery->sent_at.text || !channel_is_for(&state->channel, client->id))
            continue;
        state->waiting++;
        state->fault = state->fault ? state->fault : delivery->fault;
    }
}

/* A damaged secret or message is reported by whatever next needs it, and hides no channel here. */
bool channels_result_fill(OpCall *call, ChannelsResult *result) {
    Arena *arena = call->arena;
    if (!op_channel_scope(call, &result->scope))
        return false;
    g_autoptr(Problems) found = problems_new();
    LIST_SET_EMPTY(arena, result->channels);
    FOR_EACH (channel, result->scope.channels) {
        const char *secret = NULL;
        secrets_get(channel->id, channel_destination(channel, arena), &secret, arena, found);
        *LIST_ADD(arena, result->channels) = (ChannelState){
            *channel, name_clients(channel->clients, &result->scope, arena), secret != NULL};
    }
    FOR_EACH (each, result->scope.clients) {
        Messages messages = outbox_read(each->dir, arena, found);
        FOR_EACH (state, result->channels)
            count_deliveries(state, each->client, messages);
    }
    return problems_pass_failures(call->problems, found);
}

const char *channel_state_clients(const ChannelState *state, Arena *arena) {
    if (state->client_names.items)
        return arena_take(arena, text_list_join(state->client_names, ", "));
    g_autofree char *folder = g_path_get_basename(state->channel.dir);
    return arena_printf(arena, PHRASE("all in the folder “%s”"), folder);
}
