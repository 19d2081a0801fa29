#include "ops/notify/channel_input.h"

#include "base/text.h"
#include "model/typed_address.h"
#include "ops/secret_input.h"
#include "store/secrets.h"
#include "workflow/notify/send.h"

enum { SHORT_LINE_MAX = 200, STARTTLS_PORT = 587, TLS_PORT = 465 };

static bool is_one_line(const char *text) {
    if (text_is_blank(text) || !g_utf8_validate(text, -1, NULL))
        return false;
    while (*text)
        if (text_is_control(text_next(&text)) || g_ascii_iscntrl(text[-1]))
            return false;
    return true;
}

static bool is_short_line(const char *text) {
    return strlen(text) <= SHORT_LINE_MAX && is_one_line(text);
}

static const TextForm SHORT_LINE_FORM = {is_short_line, RULE_USAGE, "one short line of text",
                                         "Write it on one line, in 200 bytes at most."};
const Shape SHORT_LINE_SHAPE = {SHAPE_TEXT, .form = &SHORT_LINE_FORM};

/* The host of "HOST" or "HOST:PORT", which the caller frees. `port` is 0 where there is none. */
static char *split_server(const char *text, gint64 *port) {
    const char *colon = strrchr(text, ':');
    *port = 0;
    return colon && !mail_is_host(text) &&
                   g_ascii_string_to_signed(colon + 1, 10, 1, PORT_MAX, port, NULL)
               ? g_strndup(text, (size_t)(colon - text))
               : g_strdup(text);
}

static bool is_server(const char *text) {
    gint64 port = 0;
    g_autofree char *host = split_server(text, &port);
    return mail_is_host(host);
}

static const TextForm SERVER_FORM = {
    is_server, RULE_SCHEMA, "a server's name",
    "Write the bare name, like smtp.example.com, or with its port, like smtp.example.com:465.",
    .secret = true};
const Shape MAIL_SERVER_SHAPE = {SHAPE_TEXT, .form = &SERVER_FORM};

static bool take_port_from_server(OpCall *call, MailSettings *given) {
    gint64 port = 0;
    if (given->host)
        given->host = arena_take(call->arena, split_server(given->host, &port));
    if (port && given->port && port != given->port)
        return op_refuse(call, "port",
                         NAME_FIELD("server") " ends in the port %d, and " NAME_FIELD(
                             "port") " is %d.\nGive the port in one of them.",
                         (int)port, (int)given->port);
    if (port)
        given->port = port;
    return true;
}

static bool refuse_missing(OpCall *call, const char *field) {
    return op_refuse(call, field, "E-mail needs " NAME_FIELD("%s") ".\nGive %s.", field,
                     op_field(call->operation, field)->help);
}

/* People write several addresses in one box. */
static bool read_recipients(OpCall *call, TextList typed, TextList *to) {
    TextList all = {0};
    FOR_EACH (text, typed) {
        g_auto(GStrv) words = g_strsplit_set(*text, ",; ", -1);
        for (char **word = words; *word; word++) {
            if (!**word)
                continue;
            if (!mail_is_address(*word) || all.count == RECIPIENTS_MAX)
                return op_refuse(call, "to",
                                 NAME_FIELD("to") " cannot take %s.\nGive up to %d bare addresses, "
                                                  "like ada@example.com.",
                                 QUOTE(*word), RECIPIENTS_MAX);
            *LIST_ADD(call->arena, all) = arena_strdup(call->arena, *word);
        }
    }
    *to = text_list_distinct(all, call->arena);
    return true;
}

static void change_connection(const OpCall *call, const MailSettings *given, MailSettings *mail) {
    bool has_security = op_given(call, "security");
    if (has_security)
        mail->security = given->security;
    else if (given->port && given->port != mail->port)
        mail->security = given->port == TLS_PORT ? MAIL_TLS : MAIL_STARTTLS;
    bool has_own_port = mail->port && mail->port != TLS_PORT && mail->port != STARTTLS_PORT;
    if (given->port)
        mail->port = given->port;
    else if (!mail->port || (has_security && !has_own_port))
        mail->port = mail->security == MAIL_TLS ? TLS_PORT : STARTTLS_PORT;
    if (given->host)
        mail->host = arena_take(call->arena, g_ascii_strdown(given->host, -1));
}

static bool change_mail(OpCall *call, const ChannelInput *input, Channel *channel) {
    MailSettings *mail = ARENA_NEW(call->arena, MailSettings, 1);
    if (channel->mail)
        *mail = *channel->mail;
    channel->mail = mail;
    MailSettings given = input->mail;
    if (!take_port_from_server(call, &given))
        return false;
    change_connection(call, &given, mail);
    if (input->mail.user || input->has_no_login)
        mail->user = input->mail.user;
    if (input->mail.from)
        mail->from = input->mail.from;
    else if (!mail->from && mail->user && mail_is_address(mail->user))
        mail->from = mail->user;
    if (op_given(call, "to") && !read_recipients(call, input->mail.to, &mail->to))
        return false;
    return (mail->to.count || refuse_missing(call, "to")) &&
           (mail->host || refuse_missing(call, "server")) &&
           (mail->from || refuse_missing(call, "from"));
}

static bool check_no_mail(OpCall *call) {
    static const char *const FIELDS[] = {"to", "server", "port", "security", "user", "from", NULL};
    for (const char *const *field = FIELDS; *field; field++)
        if (op_given(call, *field))
            return op_refuse(call, *field, NAME_FIELD("%s") " is only for e-mail.\nLeave it out.",
                             *field);
    return true;
}

static bool is_called(const FoundClient *found, const char *name) {
    g_autofree char *real = fs_real_path(found->dir);
    g_autofree char *folder = g_path_get_basename(real);
    return found_client_is(found, name) || text_equal(folder, name);
}

/* A name that two clients share is refused: one's figures must not reach the other's readers. */
static bool change_clients(OpCall *call, const ChannelScope *scope, TextList names,
                           Channel *channel) {
    TextList ids = {0};
    FOR_EACH (name, names) {
        TextList fitting = {0};
        /* One that the channel has already may lie outside the folder that the call is about. */
        if (text_list_has(channel->clients, *name))
            *LIST_ADD(call->arena, fitting) = *name;
        FOR_EACH (found, scope->clients)
            if (is_called(found, *name) && fs_is_inside(found->dir, channel->dir))
                *LIST_ADD(call->arena, fitting) = found->client->id;
        fitting = text_list_distinct(fitting, call->arena);
        if (fitting.count != 1)
            return problems_add(call->problems, RULE_RECORD_UNKNOWN, AT_FIELD("client"),
                                "%s client of the channel's folder is called %s.\n"
                                "Give a client's id, as " NAME_OPERATION("client.show") " has it.",
                                fitting.count ? "More than one" : "No", QUOTE(*name));
        *LIST_ADD(call->arena, ids) = fitting.items[0];
    }
    channel->clients = text_list_distinct(ids, call->arena);
    return true;
}

static const char *read_secret(OpCall *call, const InputFile *given, const Channel *channel) {
    char *secret = op_read_secret(call, given, "the password or the address");
    if (!secret)
        return NULL;
    for (size_t end = strlen(secret); end > 0 && strchr("\r\n", secret[end - 1]); end--)
        secret[end - 1] = '\0';
    const char *read =
        channel->mail ? secret : typed_address_complete(g_strstrip(secret), call->arena);
    if (channel->mail ? is_one_line(read) : webhook_is_address(read))
        return read;
    op_refuse(call, "secret",
              NAME_FIELD("secret") " does not hold %s.\nGive just that, on one line.",
              channel->mail ? "a password" : "an address that starts with https://");
    return NULL;
}

/* Sets `secret` to what is to be stored, or to NULL where the stored one still holds. */
static bool settle_secret(OpCall *call, const ChannelInput *input, const Channel *channel,
                          const char **secret) {
    const char *stored = NULL;
    if (!secrets_get(channel->id, channel_destination(channel, call->arena), &stored, call->arena,
                     call->problems))
        return false;
    bool is_given = input_file_is_given(input->secret);
    if (channel->mail && !channel->mail->user) {
        *secret = "";
        return !is_given || op_refuse(call, "user",
                                      "There is a password, but no " NAME_FIELD(
                                          "user") ".\n"
                                                  "Give both, or neither.");
    }
    *secret = is_given ? read_secret(call, &input->secret, channel) : NULL;
    if (is_given || stored)
        return !is_given || *secret;
    return op_refuse(call, "secret", NAME_FIELD("secret") " is missing.\n%s",
                     channel->mail ? "Give the password. A stored one is never sent to another "
                                     "server or port, or for another user name."
                                   : "Give the webhook's address.");
}

bool channel_input_save(OpCall *call, const ChannelScope *scope, Channel channel,
                        ChannelsResult *result) {
    const ChannelInput *input = call->input;
    if (input->is_for_all)
        channel.clients = (TextList){0};
    const char *secret = NULL;
    return (channel.kind == CHANNEL_EMAIL ? change_mail(call, input, &channel)
                                          : check_no_mail(call)) &&
           (!input->clients.count || change_clients(call, scope, input->clients, &channel)) &&
           settle_secret(call, input, &channel, &secret) &&
           channel_save(&channel, secret, call->problems) && channels_result_fill(call, result);
}
