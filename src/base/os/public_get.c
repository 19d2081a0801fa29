#include "base/os/public_get.h"

#include "base/os/curl_policy.h"
#include "base/os/public_address.h"
#include "base/phrase.h"
#include "base/text.h"

#include <netinet/in.h>

#define TEST_SITES "GEOLOOP_TEST_SITES"
#define NOT_PUBLIC PHRASE("It does not lead to a public address")

enum {
    REQUEST_SECONDS = 20,
    HEADER_BYTES_MAX = 256 * 1024,
    HEADER_CHARACTERS_KEPT = 8192,
    HEADER_REPEATS_KEPT = 32,
};

typedef struct {
    const Job *job;
    uint16_t test_port; /* or 0 */
    bool has_refused, has_opened;
    size_t header_bytes;
    GString *body;
    size_t bytes_max;
    bool is_cut;
} Getting;

bool public_get_has_test_sites(void) {
    return g_getenv(TEST_SITES) != NULL;
}

/* 0 for a site that is not listed. */
static uint16_t find_test_port(const char *url) {
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_ENCODED, NULL);
    if (!uri)
        return 0;
    int usual = text_equal(g_uri_get_scheme(uri), "https") ? 443 : 80;
    g_autofree char *start = g_strdup_printf("%s:%d=", g_uri_get_host(uri),
                                             g_uri_get_port(uri) < 0 ? usual : g_uri_get_port(uri));
    g_auto(GStrv) sites = g_strsplit(g_getenv(TEST_SITES), " ", -1);
    guint64 port = 0;
    for (char **site = sites; *site; site++)
        if (g_str_has_prefix(*site, start))
            g_ascii_string_to_unsigned(*site + strlen(start), 10, 1, UINT16_MAX, &port, NULL);
    return (uint16_t)port;
}

static bool is_test_server(const struct sockaddr *address, uint16_t port) {
    const struct sockaddr_in *own = (const struct sockaddr_in *)address;
    return address->sa_family == AF_INET && own->sin_addr.s_addr == htonl(INADDR_LOOPBACK) &&
           own->sin_port == htons(port);
}

/* The address is judged here, after the look-up, so a name cannot change its answer in between. */
static curl_socket_t open_socket(void *context, G_GNUC_UNUSED curlsocktype purpose,
                                 struct curl_sockaddr *to) {
    Getting *getting = context;
    bool may = getting->test_port ? is_test_server(&to->addr, getting->test_port)
                                  : address_is_public(&to->addr);
    getting->has_refused |= !may;
    getting->has_opened |= may;
    return may ? socket(to->family, to->socktype | SOCK_CLOEXEC, to->protocol) : CURL_SOCKET_BAD;
}

static size_t keep_body(char *bytes, size_t size, size_t count, void *context) {
    Getting *getting = context;
    size_t room = getting->bytes_max - getting->body->len;
    getting->is_cut |= size * count > room;
    g_string_append_len(getting->body, bytes, (gssize)MIN(size * count, room));
    return getting->is_cut ? 0 : size * count;
}

static size_t count_header(G_GNUC_UNUSED char *line, size_t size, size_t count, void *context) {
    Getting *getting = context;
    getting->header_bytes += size * count;
    return getting->header_bytes > HEADER_BYTES_MAX ? 0 : size * count;
}

static int heed_stop(void *context, G_GNUC_UNUSED curl_off_t to_get, G_GNUC_UNUSED curl_off_t got,
                     G_GNUC_UNUSED curl_off_t to_send, G_GNUC_UNUSED curl_off_t sent) {
    return job_is_stopped(((Getting *)context)->job);
}

static void set_options(CURL *easy, const char *url, Getting *getting) {
    curl_policy_set(easy, "http,https", false);
    curl_easy_setopt(easy, CURLOPT_URL, url);
    curl_easy_setopt(easy, CURLOPT_PROXY, "");
    curl_easy_setopt(easy, CURLOPT_NETRC, (long)CURL_NETRC_IGNORED);
    curl_easy_setopt(easy, CURLOPT_DISALLOW_USERNAME_IN_URL, 1L);
    curl_easy_setopt(easy, CURLOPT_FOLLOWLOCATION, 0L);
    curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(easy, CURLOPT_USERAGENT,
                     PUBLIC_GET_TOKEN "/" GEOLOOP_VERSION " (site check; obeys robots.txt)");
    curl_easy_setopt(easy, CURLOPT_TIMEOUT, (long)REQUEST_SECONDS);
    curl_easy_setopt(easy, CURLOPT_OPENSOCKETFUNCTION, open_socket);
    curl_easy_setopt(easy, CURLOPT_OPENSOCKETDATA, getting);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, keep_body);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, getting);
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, count_header);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, getting);
    curl_easy_setopt(easy, CURLOPT_XFERINFOFUNCTION, heed_stop);
    curl_easy_setopt(easy, CURLOPT_XFERINFODATA, getting);
    curl_easy_setopt(easy, CURLOPT_NOPROGRESS, 0L);
}

static TextList header_values(CURL *easy, const char *name, Arena *arena) {
    TextList values = {0};
    struct curl_header *header = NULL;
    for (size_t i = 0; i < HEADER_REPEATS_KEPT &&
                       curl_easy_header(easy, name, i, CURLH_HEADER, -1, &header) == CURLHE_OK;
         i++) {
        const char *valid = arena_take(arena, g_utf8_make_valid(header->value, -1));
        *LIST_ADD(arena, values) = text_shorten(valid, HEADER_CHARACTERS_KEPT, arena);
    }
    return values;
}

static const char *header_value(CURL *easy, const char *name, Arena *arena) {
    TextList values = header_values(easy, name, arena);
    return values.count ? values.items[values.count - 1] : NULL;
}

static PublicReply read_reply(CURL *easy, const Getting *getting, Arena *arena) {
    long status = 0;
    const char *location = NULL;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(easy, CURLINFO_REDIRECT_URL, &location);
    return (PublicReply){GET_REPLIED,
                         .status = (int)status,
                         arena_strdup(arena, location),
                         header_value(easy, "Content-Type", arena),
                         header_value(easy, "Cf-Mitigated", arena),
                         header_values(easy, "X-Robots-Tag", arena),
                         header_values(easy, "Link", arena),
                         arena_strndup(arena, getting->body->str, getting->body->len),
                         getting->body->len,
                         getting->is_cut};
}

static PublicReply read_failure(CURLcode code, const Getting *getting) {
    if (getting->has_refused && !getting->has_opened)
        return (PublicReply){GET_NOT_PUBLIC, NOT_PUBLIC};
    if (code == CURLE_COULDNT_RESOLVE_HOST)
        return (PublicReply){GET_NO_HOST, PHRASE("The site's name was not found")};
    return (PublicReply){
        GET_FAILED, curl_policy_is_untrusted(code) ? PHRASE("The site's certificate is not trusted")
                    : code == CURLE_OPERATION_TIMEDOUT ? PHRASE("The site took too long to reply")
                    : code == CURLE_COULDNT_CONNECT    ? PHRASE("The site could not be reached")
                                                       : PHRASE("The site's reply was broken")};
}

PublicReply public_get(const char *url, size_t bytes_max, Arena *arena, const Job *job) {
    g_autoptr(GString) body = g_string_new("");
    Getting getting = {job, .body = body, .bytes_max = bytes_max};
    struct curl_slist *route = NULL;
    if (public_get_has_test_sites()) {
        getting.test_port = find_test_port(url);
        if (!getting.test_port)
            return (PublicReply){GET_NOT_PUBLIC, NOT_PUBLIC};
        route = curl_slist_append(NULL, arena_printf(arena, "::127.0.0.1:%d", getting.test_port));
    }
    curl_global_init(CURL_GLOBAL_DEFAULT);
    CURL *easy = curl_easy_init();
    set_options(easy, url, &getting);
    curl_easy_setopt(easy, CURLOPT_CONNECT_TO, route);
    CURLcode code = curl_easy_perform(easy);
    PublicReply reply = code == CURLE_OK || getting.is_cut ? read_reply(easy, &getting, arena)
                                                           : read_failure(code, &getting);
    curl_easy_cleanup(easy);
    curl_slist_free_all(route);
    curl_global_cleanup();
    return reply;
}
