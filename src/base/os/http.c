#include "base/os/http.h"

#include "base/os/curl_policy.h"
#include "base/text.h"
#include "base/url.h"

#include <math.h>
#include <string.h>

enum { HEADERS_MAX = 256 };

typedef struct {
    CURL *easy;
    struct curl_slist *headers;
    size_t bytes_max;
    bool too_large;
    int sendings;
    HttpReply *reply;
} Transfer;

struct HttpPool {
    CURLM *multi;
    GHashTable *transfers; /* a set */
};

void http_reply_free(HttpReply *reply) {
    if (!reply)
        return;
    g_string_free(reply->body, TRUE);
    g_hash_table_unref(reply->headers);
    g_free(reply->fault);
    g_free(reply);
}

static void transfer_free(const HttpPool *pool, Transfer *transfer) {
    curl_multi_remove_handle(pool->multi, transfer->easy);
    curl_easy_cleanup(transfer->easy);
    curl_slist_free_all(transfer->headers);
    http_reply_free(transfer->reply);
    g_free(transfer);
}

HttpPool *http_pool_new(void) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    HttpPool *pool = g_new(HttpPool, 1);
    *pool = (HttpPool){curl_multi_init(), g_hash_table_new(NULL, NULL)};
    /* Over HTTP/2, one reset would otherwise break every request that shares the connection. */
    curl_multi_setopt(pool->multi, CURLMOPT_PIPELINING, (long)CURLPIPE_NOTHING);
    return pool;
}

void http_pool_free(HttpPool *pool) {
    if (!pool)
        return;
    GHashTableIter transfers;
    g_hash_table_iter_init(&transfers, pool->transfers);
    for (void *transfer; g_hash_table_iter_next(&transfers, &transfer, NULL);)
        transfer_free(pool, transfer);
    g_hash_table_unref(pool->transfers);
    curl_multi_cleanup(pool->multi);
    curl_global_cleanup();
    g_free(pool);
}

static size_t take_body(char *bytes, size_t size, size_t count, void *context) {
    Transfer *transfer = context;
    transfer->too_large = transfer->reply->body->len + size * count > transfer->bytes_max;
    if (transfer->too_large)
        return 0;
    g_string_append_len(transfer->reply->body, bytes, (gssize)(size * count));
    return size * count;
}

static size_t take_header(char *line, size_t size, size_t count, void *context) {
    GHashTable *headers = ((Transfer *)context)->reply->headers;
    const char *colon = memchr(line, ':', size * count);
    if (colon && g_hash_table_size(headers) < HEADERS_MAX)
        g_hash_table_insert(
            headers, g_ascii_strdown(line, colon - line),
            g_strstrip(g_strndup(colon + 1, size * count - (size_t)(colon + 1 - line))));
    return size * count;
}

/* Even on a new connection, curl by itself repeats a request whose HTTP/2 stream was refused. */
static int allow_one_sending(void *context, G_GNUC_UNUSED char *address,
                             G_GNUC_UNUSED char *own_address, G_GNUC_UNUSED int port,
                             G_GNUC_UNUSED int own_port) {
    return ((Transfer *)context)->sendings++ ? CURL_PREREQFUNC_ABORT : CURL_PREREQFUNC_OK;
}

bool http_is_loopback(const char *url) {
    Host host;
    return url_parse_web(url, &host) && curl_policy_is_loopback(host.name);
}

static void set_policy(CURL *easy, const char *url) {
    curl_policy_set(easy, "http,https", http_is_loopback(url));
    curl_easy_setopt(easy, CURLOPT_FOLLOWLOCATION, 0L);
    curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "geoloop/" GEOLOOP_VERSION);
}

void http_start(HttpPool *pool, const HttpRequest *request, void *tag) {
    Transfer *transfer = g_new(Transfer, 1);
    *transfer = (Transfer){curl_easy_init(), curl_slist_append(NULL, "Expect:"), request->bytes_max,
                           .reply = g_new(HttpReply, 1)};
    *transfer->reply =
        (HttpReply){tag, .body = g_string_new(""),
                    .headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    FOR_EACH (line, request->headers)
        transfer->headers = curl_slist_append(transfer->headers, *line);
    CURL *easy = transfer->easy;
    set_policy(easy, request->url);
    curl_easy_setopt(easy, CURLOPT_URL, request->url);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT, (long)request->timeout);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, take_header);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_PREREQFUNCTION, allow_one_sending);
    curl_easy_setopt(easy, CURLOPT_PREREQDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    if (request->body)
        curl_easy_setopt(easy, CURLOPT_COPYPOSTFIELDS, request->body);
    g_hash_table_add(pool->transfers, transfer);
    curl_multi_add_handle(pool->multi, easy);
}

/* Only curl's fixed wording is used: its detailed messages can quote the URL, and so a key. */
static HttpReply *finish(HttpPool *pool, CURL *easy, CURLcode code) {
    Transfer *transfer = NULL;
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_PRIVATE, &transfer);
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    HttpReply *reply = g_steal_pointer(&transfer->reply);
    reply->status = (int)status;
    bool untrusted = curl_policy_is_untrusted(code);
    reply->end = code == CURLE_OK      ? HTTP_DONE
                 : transfer->too_large ? HTTP_TOO_LARGE
                 : untrusted           ? HTTP_UNTRUSTED
                                       : HTTP_BROKEN;
    if (transfer->too_large)
        reply->fault =
            g_strdup_printf("The reply is larger than %zu MiB", transfer->bytes_max >> 20);
    else if (untrusted)
        reply->fault = g_strdup(CURL_POLICY_UNTRUSTED);
    else if (transfer->sendings > 1)
        reply->fault = g_strdup("The service reset the request before it replied");
    else if (code != CURLE_OK)
        reply->fault = g_strdup(curl_easy_strerror(code));
    g_hash_table_remove(pool->transfers, transfer);
    transfer_free(pool, transfer);
    return reply;
}

static HttpReply *advance(HttpPool *pool) {
    int count = 0;
    curl_multi_perform(pool->multi, &count);
    const CURLMsg *message = curl_multi_info_read(pool->multi, &count);
    return message ? finish(pool, message->easy_handle, message->data.result) : NULL;
}

HttpReply *http_wait(HttpPool *pool, Micros timeout) {
    HttpReply *reply = advance(pool);
    if (reply)
        return reply;
    curl_multi_poll(pool->multi, NULL, 0, (int)CLAMP((timeout + 999) / 1000, 0, 60000), NULL);
    return advance(pool);
}

static const char *header(const HttpReply *reply, const char *name) {
    const char *value = g_hash_table_lookup(reply->headers, name);
    return value ? value : "";
}

/* Times here are seconds, and NAN where a header is missing or makes no sense. */
static double read_number(const char *text) {
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    return number >= 0 && end != text && !*end ? number : NAN;
}

/* Like "12ms" or "1m30s". */
static double read_duration(const char *text) {
    double seconds = *text ? 0 : NAN;
    for (char *unit = NULL; *text; text = unit + 1 + g_str_has_prefix(unit, "ms")) {
        double count = g_ascii_strtod(text, &unit);
        if (unit == text || count < 0 || !*unit || !strchr("hms", *unit))
            return NAN;
        seconds += count * (g_str_has_prefix(unit, "ms") ? 1e-3
                            : *unit == 'h'               ? 3600
                            : *unit == 'm'               ? 60
                                                         : 1);
    }
    return seconds;
}

/* Services give it as a span, a Unix time, or one in milliseconds; its size tells which. */
static double read_reset(const char *text, double now) {
    double reset = read_number(text);
    return reset > 1e12 ? reset / 1e3 - now : reset > 1e9 ? reset - now : reset;
}

static double until_refilled(const HttpReply *reply, const char *allowance) {
    g_autofree char *remaining = g_strconcat("x-ratelimit-remaining-", allowance, NULL);
    g_autofree char *reset = g_strconcat("x-ratelimit-reset-", allowance, NULL);
    return read_number(header(reply, remaining)) == 0 ? read_duration(header(reply, reset)) : NAN;
}

Micros http_retry_after(const HttpReply *reply, Micros now) {
    double clock = (double)now / 1e6;
    time_t date = curl_getdate(header(reply, "retry-after"), NULL);
    bool limited = reply->status == 429;
    const double signals[] = {
        read_number(header(reply, "retry-after-ms")) / 1e3,
        read_number(header(reply, "retry-after")),
        date > 0 ? (double)date - clock : NAN,
        limited ? read_reset(header(reply, "x-ratelimit-reset"), clock) : NAN,
        limited ? fmax(until_refilled(reply, "requests"), until_refilled(reply, "tokens")) : NAN,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        if (!isnan(signals[i]))
            return (Micros)(CLAMP(signals[i], 0, 1e9) * 1e6);
    return -1;
}
