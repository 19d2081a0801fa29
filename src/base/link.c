#include "base/link.h"

#include "base/bytes.h"
#include "base/text.h"

#include <libpsl.h>
#include <stdlib.h>

enum { WRAPPERS_MAX = 5 };

typedef struct {
    const char *domain; /* NULL for Google in any country */
    const char *path;
    const char *parameters[3];
} Wrapper;

static const Wrapper WRAPPERS[] = {
    {NULL, "/url?", {"url", "q"}},
    {NULL, "/goto?", {"url"}},
    {NULL, "/aclk?", {"adurl"}},
    {"googleadservices.com", "/pagead/aclk?", {"adurl"}},
    {"vertexaisearch.cloud.google.com", "/grounding-api-redirect/"},
    {"bing.com", "/ck/a?", {"u"}},
    {"duckduckgo.com", "/l/?", {"uddg"}},
    {"safelinks.protection.outlook.com", "/?", {"url"}},
    {"l.facebook.com", "/l.php?", {"u"}},
    {"youtube.com", "/redirect?", {"q"}},
};

bool host_is_google(const char *host) {
    host += g_str_has_prefix(host, "www.") ? strlen("www.") : 0;
    if (!g_str_has_prefix(host, "google."))
        return false;
    const char *ending = host + strlen("google.");
    if (g_str_has_prefix(ending, "co.") || g_str_has_prefix(ending, "com."))
        return strlen(strchr(ending, '.') + 1) == 2;
    return strlen(ending) == 2 || text_equal(ending, "com");
}

static const char *path_of(const char *url) {
    const char *authority = strstr(url, "://") + strlen("://");
    return authority + strcspn(authority, "/?#");
}

static bool needs_encoding(const char *at) {
    if (*at == '%')
        return !(g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2]));
    return !byte_is(*at, BYTE_PLAIN_IN_LINK);
}

static void append_encoded(GString *out, const char *text) {
    const char *plain = text;
    for (; *text; text++) {
        if (!needs_encoding(text))
            continue;
        g_string_append_len(out, plain, text - plain);
        g_string_append_printf(out, "%%%02X", (unsigned char)*text);
        plain = text + 1;
    }
    g_string_append_len(out, plain, text - plain);
}

/* Most links are already as `encode` would write them. */
static bool is_encoded(const char *link, Host *host) {
    size_t scheme = !link                               ? 0
                    : strncmp(link, "https://", 8) == 0 ? 8
                    : strncmp(link, "http://", 7) == 0  ? 7
                                                        : 0;
    if (!scheme || !url_parse_web(link, host))
        return false;
    const char *at = link + scheme, *name = host->name;
    for (; *name && *at == *name; name++)
        at++;
    if (*name || (*at && *at != '/'))
        return false;
    while (!needs_encoding(at))
        at++;
    return !*at && at - link <= LINK_BYTES_MAX;
}

/* The link in ASCII and without any user name or password, or NULL. */
static char *encode(const char *link, Host *host) {
    if (!link || strlen(link) > LINK_BYTES_MAX)
        return NULL;
    g_autofree char *whole = g_strstrip(g_strdup(link));
    if (!strstr(whole, "://"))
        return NULL;
    const char *path = path_of(whole);
    g_autofree char *origin = g_ascii_strdown(whole, path - whole);
    if (!url_parse_web(origin, host))
        return NULL;
    GString *url = g_string_new(origin[4] == 's' ? "https://" : "http://");
    g_string_append(url, host->name);
    const char *port = strrchr(origin, ':');
    if (port[1] && !port[1 + strspn(port + 1, "0123456789")])
        g_string_append(url, port);
    append_encoded(url, path);
    return g_string_free(url, false);
}

static const Wrapper *find_wrapper(const char *url, const char *host) {
    const char *path = path_of(url);
    for (const Wrapper *it = WRAPPERS; it < WRAPPERS + G_N_ELEMENTS(WRAPPERS); it++)
        if (*path && path[1] == it->path[1] && g_str_has_prefix(path, it->path) &&
            (it->domain ? host_is_within(host, it->domain) : host_is_google(host)))
            return it;
    return NULL;
}

static char *read_parameter(const char *url, const char *name) {
    size_t length = strlen(name);
    for (const char *at = strchr(url, '?'); at; at = strchr(at + 1, '&')) {
        if (strncmp(at + 1, name, length) == 0 && at[1 + length] == '=') {
            const char *value = at + length + 2;
            return g_uri_unescape_segment(value, value + strcspn(value, "&#"), NULL);
        }
    }
    return NULL;
}

/* Bing writes "a1", then the address in the base 64 of URLs. */
static char *decode_bing(const char *value) {
    g_autofree char *padded = g_strconcat(value + strlen("a1"), "===", NULL);
    g_strdelimit(g_strdelimit(padded, "-", '+'), "_", '/');
    gsize length;
    g_autofree guchar *bytes = g_base64_decode(padded, &length);
    return g_strndup((char *)bytes, length);
}

static char *unwrap(const char *url, const Wrapper *wrapper, Host *host) {
    for (const char *const *name = wrapper->parameters; *name; name++) {
        g_autofree char *value = read_parameter(url, *name);
        g_autofree char *decoded =
            value && g_str_has_prefix(value, "a1") ? decode_bing(value) : NULL;
        char *target = encode(decoded ? decoded : value, host);
        if (target)
            return target;
    }
    return NULL;
}

/* Reads "acme.example", "https://www.acme.example › pricing" and the like. */
static const char *shown_host(const char *shown, Arena *arena) {
    if (!shown)
        return NULL;
    const char *scheme_end = strstr(shown, "://");
    const char *start = scheme_end ? scheme_end + strlen("://") : shown;
    g_autofree char *name = g_strndup(start, strcspn(start, " /?#"));
    g_autofree char *url = g_strconcat("https://", name, NULL);
    Host host;
    return domain_parse(name, &host) && url_parse_web(url, &host) ? arena_strdup(arena, host.name)
                                                                  : NULL;
}

/* Google's pages write their own redirects without a host. */
static char *make_absolute(const char *link) {
    if (link && (g_str_has_prefix(link, "/url?") || g_str_has_prefix(link, "/goto?")))
        return g_strconcat("https://www.google.com", link, NULL);
    return link && g_str_has_prefix(link, "//") ? g_strconcat("https:", link, NULL)
                                                : g_strdup(link);
}

Destination link_resolve(const char *link, const char *shown, Arena *arena) {
    Host host;
    bool is_ready = is_encoded(link, &host);
    g_autofree char *absolute = is_ready ? NULL : make_absolute(link);
    const char *url =
        is_ready ? arena_strdup(arena, link) : arena_take(arena, encode(absolute, &host));
    for (int i = 0; url && i < WRAPPERS_MAX; i++) {
        const Wrapper *wrapper = find_wrapper(url, host.name);
        if (!wrapper)
            return (Destination){url, arena_strdup(arena, host.name)};
        const char *target = arena_take(arena, unwrap(url, wrapper, &host));
        if (!target)
            break;
        url = target;
    }
    return (Destination){url, shown_host(shown, arena), .opaque = url != NULL};
}

static bool is_tracking(const char *parameter) {
    static const char *const PREFIXES[] = {
        "utm_",     "srsltid=",    "gclid=",          "dclid=",  "gbraid=",
        "wbraid=",  "gad_source=", "gad_campaignid=", "fbclid=", "igshid=",
        "msockid=", "msclkid=",    "ttclid=",         "twclid=", "yclid=",
        "mc_cid=",  "mc_eid=",     "_hsenc=",         "_hsmi=",  "_ga=",
        "_gl=",     "ref_src="};
    for (size_t i = 0; i < G_N_ELEMENTS(PREFIXES); i++)
        if ((*parameter | 0x20) == (*PREFIXES[i] | 0x20) &&
            g_ascii_strncasecmp(parameter, PREFIXES[i], strlen(PREFIXES[i])) == 0)
            return true;
    return false;
}

/* Appends the parameters at `at` that are not tracking, and gives what follows them. */
static const char *append_query(GString *page, const char *at) {
    for (char separator = '?'; *at == '?' || *at == '&';) {
        size_t length = strcspn(++at, "&#");
        if (length && !is_tracking(at)) {
            g_string_append_len(g_string_append_c(page, separator), at, (gssize)length);
            separator = '&';
        }
        at += length;
    }
    return at;
}

static char *close_with_fragment(GString *page, const char *fragment) {
    const char *directive = strstr(fragment, ":~:");
    size_t length = directive ? (size_t)(directive - fragment) : strlen(fragment);
    if (length > 1)
        g_string_append_len(page, fragment, (gssize)length);
    return g_string_free(page, false);
}

char *link_page(const char *url) {
    const char *at = url + strcspn(url, "?#");
    GString *page = g_string_new_len(url, at - url);
    if (*path_of(url) != '/')
        g_string_append_c(page, '/');
    return close_with_fragment(page, append_query(page, at));
}

static void append_port(GString *page, const char *path) {
    const char *digits = path;
    while (g_ascii_isdigit(digits[-1]))
        digits--;
    long port = digits[-1] == ':' && digits < path ? strtol(digits, NULL, 10) : 80;
    if (port != 80 && port != 443)
        g_string_append_printf(page, ":%ld", port);
}

char *link_page_name(const char *url, const char *host) {
    GString *page = g_string_sized_new(strlen(url));
    g_string_append(page, host + (strncmp(host, "www.", 4) == 0 ? 4 : 0));
    const char *path = path_of(url);
    const char *query = path + strcspn(path, "?#");
    const char *end = query;
    while (end > path && end[-1] == '/')
        end--;
    append_port(page, path);
    g_autofree char *plain =
        memchr(path, '%', (size_t)(end - path)) ? g_uri_unescape_segment(path, end, "/?#") : NULL;
    if (plain && g_utf8_validate(plain, -1, NULL))
        g_string_append(page, plain);
    else
        g_string_append_len(page, path, end - path);
    const char *fragment = append_query(page, query);
    bool is_route = *fragment == '#' && (fragment[1] == '/' || fragment[1] == '!');
    return close_with_fragment(page, is_route ? fragment : "");
}

const char *host_site(const char *host) {
    const char *site = g_hostname_is_ip_address(host) || *host == '['
                           ? NULL
                           : psl_registrable_domain(psl_builtin(), host);
    return site ? site : host;
}

bool host_is_shared(const char *host) {
    return psl_is_public_suffix(psl_builtin(), host);
}
