#include "sources/logs/visitor.h"

#include "base/interner.h"
#include "base/text.h"
#include "base/url.h"

enum { MEMO_BYTES_MAX = 2 * 1024 * 1024, MEMO_ENTRY_BYTES = 64 };

/* It starts again when it is full. */
typedef struct {
    Interner *keys;
    GPtrArray *answers;
    size_t bytes;
} Memo;

struct Visitors {
    TextList sites;
    Memo hosts, agents, sources;
};

typedef const void *(*Question)(const Visitors *visitors, const char *key);

static Memo memo_new(GDestroyNotify free_answer) {
    return (Memo){interner_new(), g_ptr_array_new_with_free_func(free_answer)};
}

static void memo_clear(Memo *memo) {
    interner_free(memo->keys);
    g_ptr_array_unref(memo->answers);
}

static const void *memo_ask(Memo *memo, const char *key, size_t length, Question question,
                            const Visitors *visitors) {
    if (memo->bytes > MEMO_BYTES_MAX) {
        interner_free(memo->keys);
        g_ptr_array_set_size(memo->answers, 0);
        *memo = (Memo){interner_new(), memo->answers};
    }
    bool is_new;
    uint32_t number = interner_add_bytes(memo->keys, key, length, &is_new);
    if (is_new) {
        memo->bytes += length + MEMO_ENTRY_BYTES;
        g_ptr_array_add(memo->answers,
                        (void *)question(visitors, interner_text(memo->keys, number)));
    }
    return memo->answers->pdata[number];
}

Visitors *visitors_new(TextList sites) {
    Visitors *visitors = g_new(Visitors, 1);
    *visitors = (Visitors){sites, memo_new(g_free), memo_new(NULL), memo_new(NULL)};
    return visitors;
}

void visitors_free(Visitors *visitors) {
    memo_clear(&visitors->hosts);
    memo_clear(&visitors->agents);
    memo_clear(&visitors->sources);
    g_free(visitors);
}

/* Behind a proxy the host is often "localhost" or an address, which is no other site's name. */
static const void *site_of(const Visitors *visitors, const char *host) {
    g_autofree char *name = g_strndup(host, strcspn(host, ":"));
    Host domain;
    if (!visitors->sites.count || g_hostname_is_ip_address(name) || !domain_parse(name, &domain) ||
        text_equal(domain.name, visitors->sites.items[0]))
        return g_strdup("");
    FOR_EACH (site, visitors->sites)
        if (host_is_within(domain.name, *site))
            return g_strconcat("https://", domain.name, NULL);
    return NULL;
}

const char *visitors_site(Visitors *visitors, const char *host, size_t length) {
    return length ? memo_ask(&visitors->hosts, host, length, site_of, visitors) : "";
}

/* The first word that is a whole token, so Googlebot-Image is not Googlebot. */
static const void *crawler_of(const Visitors *visitors G_GNUC_UNUSED, const char *agent) {
    Crawlers all = crawlers_all();
    for (const char *end; *agent; agent = *end ? end + 1 : end) {
        end = agent;
        while (g_ascii_isalnum(*end) || *end == '-')
            end++;
        size_t length = (size_t)(end - agent);
        FOR_EACH (crawler, all)
            if (g_ascii_tolower(*agent) == g_ascii_tolower(*crawler->token) &&
                g_ascii_strncasecmp(agent, crawler->token, length) == 0 &&
                !crawler->token[length] && crawler->is_in_logs)
                return crawler;
    }
    return NULL;
}

const Crawler *visitors_crawler(Visitors *visitors, const LogRequest *request) {
    return memo_ask(&visitors->agents, request->agent, strlen(request->agent), crawler_of,
                    visitors);
}

/* A faulty link may start its query with "&", but "/q&a" is a path. */
size_t log_path_length(const char *target) {
    size_t length = strcspn(target, "?#;");
    const char *joint = memchr(target, '&', length);
    bool is_query = joint && memchr(joint, '=', length - (size_t)(joint - target));
    return is_query ? (size_t)(joint - target) : length;
}

static bool is_asset(const char *target) {
    static const char ENDINGS[] = " avif bmp css eot gif ico jpeg jpg js json map mjs mp3 mp4 otf "
                                  "png svg ttf wasm webm webmanifest webp woff woff2 ";
    size_t end = log_path_length(target), start = end;
    while (start && g_ascii_isalnum(target[start - 1]))
        start--;
    if (!start || target[start - 1] != '.')
        return g_str_has_prefix(target, "/_next/");
    g_autofree char *ending = g_ascii_strdown(target + start, (gssize)(end - start));
    g_autofree char *word = g_strconcat(" ", ending, " ", NULL);
    return strstr(ENDINGS, word) != NULL;
}

/* Link previews and other robots follow an address with its utm_source too. */
static bool is_robot(const char *agent) {
    static const char *const SIGNS[] = {"bot/",  "bot-",   "bot;",  "http:",       "https:",
                                        "crawl", "spider", "curl/", "externalhit", "python"};
    g_autofree char *lower = g_ascii_strdown(agent, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNS); i++)
        if (strstr(lower, SIGNS[i]))
            return true;
    return false;
}

static const void *assistant_of(const Visitors *visitors G_GNUC_UNUSED, const char *source) {
    return assistant_of_source(source, strlen(source));
}

static const Assistant *by_referer(Visitors *visitors, const char *referer) {
    if (!referer || strlen(referer) < 2)
        return NULL;
    const char *slash = strchr(referer, '/');
    const char *host = slash && slash[1] == '/' ? slash + 2 : referer;
    return memo_ask(&visitors->sources, host, strcspn(host, "/:?#"), assistant_of, visitors);
}

static const Assistant *by_campaign(Visitors *visitors, const char *target) {
    static const char NAME[] = "utm_source=";
    for (const char *at = strchr(target, '?'); at; at = strpbrk(at + 1, "&?")) {
        if (!g_str_has_prefix(at + 1, NAME))
            continue;
        const char *source = at + sizeof NAME;
        return memo_ask(&visitors->sources, source, strcspn(source, "&#?/"), assistant_of,
                        visitors);
    }
    return NULL;
}

const Assistant *visitors_referrer(Visitors *visitors, const LogRequest *request) {
    const Assistant *assistant = by_referer(visitors, request->referer);
    if (!assistant)
        assistant = by_campaign(visitors, request->target);
    if (!assistant)
        return NULL;
    bool is_redirect = request->status / 100 == 3 && request->status != 304;
    bool is_visit = text_equal(request->method, "GET") && !is_redirect &&
                    !is_asset(request->target) && !is_robot(request->agent);
    return is_visit ? assistant : NULL;
}
