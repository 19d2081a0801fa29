/* Digests: the channels of the served folder, each with its test, and a form to add or change one.
 */
#include "base/text.h"
#include "ops/input.h"
#include "ops/notify/notify.h"
#include "render/report/day_words.h"
#include "web/http/call.h"
#include "web/http/page_words.h"
#include "web/parts/client_names.h"
#include "web/parts/folder_listing.h"

static const char *const KIND_TITLES[] = {[CHANNEL_EMAIL] = TR_LATER("E-mail"),
                                          [CHANNEL_SLACK] = TR_LATER("Slack"),
                                          [CHANNEL_WEBHOOK] = TR_LATER("JSON webhook")};

static json_t *describe_channel(const ChannelState *state, Arena *arena) {
    const Channel *channel = &state->channel;
    const char *clients = channel_state_clients(state, arena);
    const char *to =
        channel->mail ? arena_take(arena, text_list_join(channel->mail->to, ", ")) : NULL;
    return json_pack(
        "{s:o, s:o, s:s, s:o, s:o, s:b, s:s?, s:o, s:s?}", "id", template_text(channel->id), "name",
        template_text(channel->name), "title", TR(KIND_TITLES[channel->kind]), "to",
        template_text(to), "clients",
        template_text(state->client_names.items ? clients : page_message(clients, arena)), "ready",
        state->is_ready, "waiting",
        state->waiting ? TR_COUNT((size_t)state->waiting, "%s message waits", "%s messages wait")
                       : NULL,
        "fault", template_text(page_message(state->fault, arena)), "sent",
        state->last_sent_at.text ? day_words_with_year(state->last_sent_at.at, arena) : NULL);
}

/* What was typed where the form comes back, and else what is stored. */
static json_t *describe_mail(const WebRequest *request, const MailSettings *stored, bool is_typed) {
    MailSettings mail = stored ? *stored : (MailSettings){0};
    const char *const values[][2] = {
        {"to", arena_take(request->arena, text_list_join(mail.to, ", "))},
        {"server", mail.host},
        {"port", mail.port ? arena_printf(request->arena, "%d", (int)mail.port) : NULL},
        {"user", mail.user},
        {"from", mail.from},
    };
    json_t *shown = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        json_object_set_new(
            shown, values[i][0],
            template_text(is_typed ? request_text(request, values[i][0]) : values[i][1]));
    int security = is_typed ? request_choice(request, "security", MAIL_SECURITY_NAMES)
                   : stored ? (int)mail.security
                            : -1;
    if (security >= 0)
        json_object_set_new(shown, MAIL_SECURITY_NAMES[security], json_true());
    return shown;
}

/* A ticked client that is not in the served folder is listed too, so that saving is not taken to
 * mean every client. */
static json_t *describe_choices(const ChannelScope *scope, TextList ticked, Arena *arena) {
    json_t *choices = json_array();
    TextList listed = {0};
    FoundClients clients = clients_named_apart(scope->clients, arena);
    FOR_EACH (found, clients) {
        const char *id = *LIST_ADD(arena, listed) = found->id;
        json_array_append_new(choices, json_pack("{s:o, s:o, s:b}", "id", template_text(id),
                                                 "label", template_text(found->name), "ticked",
                                                 text_list_has(ticked, id)));
    }
    TextList others = text_list_without(ticked, listed, arena);
    FOR_EACH (id, others)
        json_array_append_new(choices,
                              json_pack("{s:o, s:s, s:b}", "id", template_text(*id), "label",
                                        TR("A client of another folder"), "ticked", true));
    return choices;
}

/* The form is for the channel that `change` names, or for a new one of the field `kind`. */
static json_t *describe_editor(const WebRequest *request, const ChannelScope *scope) {
    const Channel *changed = NULL;
    FOR_EACH (channel, scope->channels)
        if (text_equal(channel->id, request_text(request, "change")))
            changed = channel;
    int kind = changed ? (int)changed->kind : request_choice(request, "kind", CHANNEL_KIND_NAMES);
    if (kind < 0)
        return json_null();
    bool is_typed = request->is_post;
    TextList ticked = is_typed || !changed ? request_texts(request, "client") : changed->clients;
    return json_pack(
        "{s:s, s:s, s:o, s:o, s:b, s:o, s:o}", "kind", CHANNEL_KIND_NAMES[kind], "title",
        TR(KIND_TITLES[kind]), "change", template_text(changed ? changed->id : NULL), "changed",
        template_text(changed ? changed->name : NULL), "isSlack", kind == CHANNEL_SLACK, "mail",
        kind == CHANNEL_EMAIL ? describe_mail(request, changed ? changed->mail : NULL, is_typed)
                              : json_null(),
        "choices", describe_choices(scope, ticked, request->arena));
}

static void get(WebRequest *request) {
    if (!workspace_folder(request->workspace))
        return;
    const ChannelsResult *result = folder_listing(request, &OPERATION_CHANNEL_LIST);
    if (!result)
        return;
    json_t *channels = json_array();
    bool any_waits = false;
    FOR_EACH (state, result->channels) {
        json_array_append_new(channels, describe_channel(state, request->arena));
        any_waits |= state->waiting > 0;
    }
    request_show(request, "digests", TR("Digests and alerts"),
                 json_pack("{s:o, s:b, s:o}", "channels", channels, "anyWaits", any_waits, "editor",
                           describe_editor(request, &result->scope)));
}

/* The form shows every setting, so an empty one is taken away. */
static OpCall *prepare_change(WebRequest *request) {
    OpCall *call = request_prepare(request, &OPERATION_CHANNEL_EDIT, FORM_NAMES("name", "change"));
    OP_SET(call, "allClients", bool) = !op_given(call, "client");
    OP_SET(call, "noLogin", bool) = !op_given(call, "user");
    return call;
}

static void post(WebRequest *request) {
    static const struct {
        const char *button;
        const Operation *operation;
        const char *notice;
    } BUTTONS[] = {
        {"add", &OPERATION_CHANNEL_ADD, TR_LATER("The channel is added. Send it a test.")},
        {"change", &OPERATION_CHANNEL_EDIT, TR_LATER("The channel is changed. Send it a test.")},
        {"test", &OPERATION_CHANNEL_TEST,
         TR_LATER("The test message was taken. Check that it arrived.")},
        {"remove", &OPERATION_CHANNEL_REMOVE, TR_LATER("The channel is removed.")},
        {"retry", &OPERATION_CHANNEL_RETRY, TR_LATER("All that waited is sent.")},
    };
    const char *folder = workspace_folder(request->workspace);
    for (size_t i = 0; folder && i < G_N_ELEMENTS(BUTTONS); i++) {
        if (!text_equal(BUTTONS[i].button, request_text(request, "do")))
            continue;
        const Operation *operation = BUTTONS[i].operation;
        OpCall *call = operation == &OPERATION_CHANNEL_EDIT
                           ? prepare_change(request)
                           : request_prepare(request, operation, NULL);
        call->dir = folder;
        /* A channel that fails has lost nothing that was typed, so the list says it as a warning.
         */
        if (op_run(call))
            request_redirect(request, "/digests", TR(BUTTONS[i].notice));
        else if (problems_has_rule(request->problems, RULE_SERVICE))
            request_redirect(request, "/digests", NULL);
    }
}

static bool is_long(const WebRequest *request) {
    return request->is_post;
}

const Route ROUTE_DIGESTS = {"digests", .is_long = is_long, .get = get, .post = post};
