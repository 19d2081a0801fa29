#include "base/os/mail.h"

#include "base/os/curl_policy.h"
#include "base/text.h"
#include "base/url.h"

enum { ADDRESS_MAX = 254, BASE64_LINE_BYTES = 57 };

typedef struct {
    const GString *bytes;
    size_t done;
} Upload;

static bool parse_host(const char *text, Host *host) {
    g_autofree char *url = g_strconcat("https://", text, "/", NULL);
    return url_parse_web(url, host) && g_ascii_strcasecmp(host->name, text) == 0;
}

bool mail_is_host(const char *text) {
    Host host;
    return parse_host(text, &host);
}

bool mail_is_address(const char *text) {
    size_t name = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".!#$%&'*+-/=?^_`{|}~");
    return name > 0 && text[name] == '@' && strlen(text) <= ADDRESS_MAX &&
           mail_is_host(text + name + 1);
}

/* The names are RFC 5322's, whatever the locale. */
static void append_date(GString *out, Micros at) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(at / MICROS_A_SECOND);
    g_autofree char *rest = g_date_time_format(time, "%Y %H:%M:%S");
    static const char *const MONTHS[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                         "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    g_string_append_printf(out, "Date: %d %s %s +0000\r\n", g_date_time_get_day_of_month(time),
                           MONTHS[g_date_time_get_month(time) - 1], rest);
}

/* In Base64 no line is too long for a server, and none can be taken for the message's end. */
static void append_body(GString *out, const char *text) {
    g_autoptr(GString) lines = g_string_new(text);
    g_string_replace(lines, "\n", "\r\n", 0);
    for (size_t at = 0; at < lines->len; at += BASE64_LINE_BYTES) {
        g_autofree char *line = g_base64_encode((const guchar *)lines->str + at,
                                                MIN(BASE64_LINE_BYTES, lines->len - at));
        g_string_append_printf(out, "%s\r\n", line);
    }
}

static GString *compose(const Mail *mail) {
    GString *out = g_string_new("");
    g_autofree char *to = text_list_join(mail->to, ",\r\n ");
    append_date(out, mail->date);
    g_string_append_printf(out,
                           "From: geoloop <%s>\r\n"
                           "To: %s\r\n"
                           "Subject: %s\r\n"
                           "Message-ID: <%s%s>\r\n"
                           "Auto-Submitted: auto-generated\r\n"
                           "MIME-Version: 1.0\r\n"
                           "Content-Type: text/plain; charset=utf-8\r\n"
                           "Content-Transfer-Encoding: base64\r\n\r\n",
                           mail->from, to, mail->subject, mail->id, strchr(mail->from, '@'));
    append_body(out, mail->text);
    return out;
}

static size_t give_bytes(char *buffer, size_t size, size_t count, void *context) {
    Upload *upload = context;
    size_t length = MIN(size * count, upload->bytes->len - upload->done);
    memcpy(buffer, upload->bytes->str + upload->done, length);
    upload->done += length;
    return length;
}

static void set_server(CURL *easy, const MailServer *server) {
    Host host = {0};
    parse_host(server->host, &host);
    g_autofree char *url =
        g_strdup_printf("%s://%s:%d", server->security == MAIL_TLS ? "smtps" : "smtp", host.name,
                        (int)server->port);
    curl_policy_set(easy, "smtp,smtps", curl_policy_is_loopback(host.name));
    curl_easy_setopt(easy, CURLOPT_URL, url);
    curl_easy_setopt(easy, CURLOPT_USE_SSL, (long)CURLUSESSL_ALL);
    if (server->user) {
        curl_easy_setopt(easy, CURLOPT_USERNAME, server->user);
        curl_easy_setopt(easy, CURLOPT_PASSWORD, server->password);
    }
}

static char *describe(CURLcode code, long reply) {
    if (curl_policy_is_untrusted(code))
        return g_strdup(CURL_POLICY_UNTRUSTED);
    if (code == CURLE_LOGIN_DENIED)
        return g_strdup("The mail server refused the user name or the password");
    if (code == CURLE_USE_SSL_FAILED)
        return g_strdup("The mail server does not offer STARTTLS, and nothing is sent in clear");
    if (code == CURLE_SSL_CONNECT_ERROR)
        return g_strdup("TLS could not be started. That port may need STARTTLS");
    if (code == CURLE_OPERATION_TIMEDOUT && !reply)
        return g_strdup(
            "The mail server did not answer in time. Its port or encryption may be wrong");
    if (reply == 530)
        return g_strdup("The mail server asks for a user name and a password");
    if (reply >= 400)
        return g_strdup_printf(
            "The mail server refused %s, with the code %ld",
            code == CURLE_SEND_ERROR ? "the sender or a recipient" : "the message", reply);
    return g_strdup(curl_easy_strerror(code));
}

MailEnd mail_send(const MailServer *server, const Mail *mail, int64_t timeout_seconds,
                  char **fault) {
    g_autoptr(GString) bytes = compose(mail);
    Upload upload = {bytes};
    curl_global_init(CURL_GLOBAL_DEFAULT);
    struct curl_slist *recipients = NULL;
    FOR_EACH (address, mail->to)
        recipients = curl_slist_append(recipients, *address);
    CURL *easy = curl_easy_init();
    set_server(easy, server);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT, (long)timeout_seconds);
    curl_easy_setopt(easy, CURLOPT_MAIL_FROM, mail->from);
    curl_easy_setopt(easy, CURLOPT_MAIL_RCPT, recipients);
    curl_easy_setopt(easy, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(easy, CURLOPT_READFUNCTION, give_bytes);
    curl_easy_setopt(easy, CURLOPT_READDATA, &upload);
    CURLcode code = curl_easy_perform(easy);
    long reply = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &reply);
    curl_easy_cleanup(easy);
    curl_slist_free_all(recipients);
    curl_global_cleanup();
    if (code == CURLE_OK)
        return MAIL_SENT;
    *fault = describe(code, reply);
    return upload.done > 0 && reply >= 400 ? MAIL_REFUSED : MAIL_FAILED;
}
