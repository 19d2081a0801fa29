#include "workflow/notify/send.h"

#include "base/os/http.h"
#include "base/text.h"
#include "base/url.h"
#include "store/secrets.h"

enum { TIMEOUT_SECONDS = 30, REPLY_BYTES_MAX = 1 << 20 };

bool webhook_is_address(const char *text) {
    return url_parse_web(text, NULL) &&
           (g_ascii_strncasecmp(text, "https:", strlen("https:")) == 0 || http_is_loopback(text));
}

static Sending send_mail(const MailSettings *settings, const char *password, const Message *message,
                         Arena *arena) {
    MailServer server = {settings->host, settings->port, settings->security, settings->user,
                         password};
    Mail mail = {message->id,           settings->from,      settings->to, message->notice.subject,
                 message->queued_at.at, message->notice.text};
    char *fault = NULL;
    MailEnd end = mail_send(&server, &mail, TIMEOUT_SECONDS, &fault);
    return (Sending){arena_take(arena, fault), end == MAIL_FAILED};
}

/* Slack reads a mention or a link only between < and >, and other markup only with `mrkdwn`. */
static void put_for_slack(JsonWriter *json, const Message *message) {
    g_autoptr(GString) text = g_string_new(message->notice.text);
    g_string_replace(text, "&", "&amp;", 0);
    g_string_replace(text, "<", "&lt;", 0);
    g_string_replace(text, ">", "&gt;", 0);
    json_put_text(json, "text", text->str);
    json_put_bool(json, "mrkdwn", false);
    json_put_text(json, "parse", "none");
    json_put_bool(json, "unfurl_links", false);
    json_put_bool(json, "unfurl_media", false);
}

static void put_for_programs(JsonWriter *json, const Message *message) {
    json_put_text(json, "format", "geoloop-webhook/1");
    json_put_text(json, "id", message->id);
    json_put_text(json, "kind", message->notice.kind);
    json_put_text(json, "clientId", message->client_id);
    json_put_text(json, "clientName", message->client_name);
    json_put_text(json, "queuedAt", message->queued_at.text);
    json_put_text(json, "subject", message->notice.subject);
    json_put_text(json, "text", message->notice.text);
    json_put_raw(json, "details", message->notice.details ? message->notice.details : "null");
}

/* The reply's body is never quoted, since it may repeat the address. A status of success counts
 * even where the rest of the reply broke off: the message had arrived by then. */
static Sending judge(const HttpReply *reply, Arena *arena) {
    int status = reply->status;
    if (status / 100 == 2)
        return (Sending){0};
    if (status < 300)
        return (Sending){arena_strdup(arena, reply->fault ? reply->fault : "There was no reply"),
                         true};
    bool is_about_message = status == 400 || status == 413 || status == 422;
    return (Sending){arena_printf(arena, "The webhook answered with the status %d%s", status,
                                  status < 400 ? ", and a redirect is never followed" : ""),
                     !is_about_message};
}

static Sending post(ChannelKind kind, const char *address, const Message *message, Arena *arena) {
    if (!webhook_is_address(address))
        return (Sending){"The stored address is not one of HTTPS", true};
    g_autoptr(GString) body = g_string_new("");
    JsonWriter json = json_writer(body, JSON_ONE_LINE);
    json_open_object(&json, NULL);
    (kind == CHANNEL_SLACK ? put_for_slack : put_for_programs)(&json, message);
    json_close_object(&json);
    const char *headers[] = {"Content-Type: application/json",
                             arena_printf(arena, "Idempotency-Key: %s", message->id), NULL};
    g_autoptr(HttpPool) pool = http_pool_new();
    http_start(pool,
               &(HttpRequest){address, text_list_from(headers), body->str, TIMEOUT_SECONDS,
                              REPLY_BYTES_MAX},
               NULL);
    g_autoptr(HttpReply) reply = NULL;
    while (!reply)
        reply = http_wait(pool, MICROS_A_SECOND);
    return judge(reply, arena);
}

/* Sets `secret`, or gives the fault. */
static const char *find_secret(const Channel *channel, const char **secret, Arena *arena,
                               Problems *problems) {
    g_autoptr(Problems) found = problems_new();
    if (!secrets_get(channel->id, channel_destination(channel, arena), secret, arena, found)) {
        problems_pass_failures(problems, found);
        const Problem *problem = problems_get(found, 0);
        const char *what = arena_strndup(arena, problem->what, strlen(problem->what) - 1);
        return problem->place.file ? arena_printf(arena, "%s: %s", problem->place.file, what)
                                   : what;
    }
    if (*secret)
        return NULL;
    return arena_printf(arena, "%s holds no %s", secrets_path(arena, found),
                        channel->mail ? "login for this mail server" : "address for it");
}

Sending channel_send(const Channel *channel, const Message *message, Arena *arena,
                     Problems *problems) {
    const char *secret = NULL;
    const char *fault = find_secret(channel, &secret, arena, problems);
    if (fault)
        return (Sending){fault, true};
    return channel->mail ? send_mail(channel->mail, secret, message, arena)
                         : post(channel->kind, secret, message, arena);
}

bool channel_report_fault(const Channel *channel, const char *fault, const char *consequence,
                          Place place, Problems *problems) {
    return problems_add(
        problems, RULE_SERVICE, place,
        "Nothing could be sent to the channel %s. %s.\n%s"
        "Check its settings, and mend them with " NAME_OPERATION("channel.edit") ".",
        QUOTE(channel->name), fault, consequence);
}
