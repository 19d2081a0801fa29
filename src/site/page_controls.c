#include "site/page_controls.h"

#include "base/link.h"
#include "base/text.h"
#include "model/crawler.h"
#include "site/page_text.h"

enum { EVIDENCE_CHARACTERS_MAX = 200 };

/* A word, and after a colon perhaps the number that it is set to. */
#define RULE_PATTERN "([\\w-]++)(\\s*+:(?:\\s*+(-?\\d++))?)?"
#define CANONICAL_PATTERN "<([^<>]*+)>[^<]*?;\\s*+rel\\s*+=\\s*+\"?canonical\\b"

/* Any other word before a colon names a crawler. */
static const char *const RULES_WITH_VALUES[] = {"max-snippet", "max-image-preview",
                                                "max-video-preview", "unavailable_after", NULL};

typedef struct {
    PageReading *reading;
    Arena *arena;
    GRegex *rule;
    const char *base;      /* the first <base>, or NULL */
    const char *canonical; /* the first in a tag, as written */
} Controls;

static void add_fault(const Controls *controls, PageFault fault) {
    FOR_EACH (known, controls->reading->faults)
        if (known->kind == fault.kind && known->crawler == fault.crawler) {
            if (fault.snippet_length < known->snippet_length)
                *known = fault;
            return;
        }
    *LIST_ADD(controls->arena, controls->reading->faults) = fault;
}

static void take_rule(const Controls *controls, const char *word, const char *number,
                      PageFault fault) {
    bool caps = text_equal(word, "max-snippet") && number && g_ascii_isdigit(*number);
    fault.snippet_length = caps ? g_ascii_strtoull(number, NULL, 10) : 0;
    if (text_equal(word, "noindex") || text_equal(word, "none"))
        fault.kind = PAGE_FAULT_NOINDEX;
    else if (text_equal(word, "nosnippet") || caps)
        fault.kind = fault.snippet_length ? PAGE_FAULT_SHORT_SNIPPET : PAGE_FAULT_NOSNIPPET;
    else
        return;
    add_fault(controls, fault);
}

/* `name` is "robots" or a crawler's token, and holds until the rules name another. */
static void read_rules(const Controls *controls, const char *name, const char *rules,
                       const char *written) {
    Arena *arena = controls->arena;
    const char *evidence =
        text_shorten(page_text_line(written, arena), EVIDENCE_CHARACTERS_MAX, arena);
    g_autofree char *lower = g_ascii_strdown(rules, -1);
    g_autofree char *addressee = g_ascii_strdown(name, -1);
    g_autoptr(GMatchInfo) match = NULL;
    bool is_value = false; /* as "none" is in "max-image-preview:none" */
    for (g_regex_match(controls->rule, lower, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 1);
        g_autofree char *colon = g_match_info_fetch(match, 2);
        g_autofree char *number = g_match_info_fetch(match, 3);
        bool has_colon = !text_is_blank(colon),
             takes_value = g_strv_contains(RULES_WITH_VALUES, word);
        const Crawler *crawler = crawler_named(addressee);
        if (has_colon && !takes_value && text_is_blank(number)) {
            g_free(addressee);
            addressee = g_steal_pointer(&word);
        } else if (!is_value && (crawler || text_equal(addressee, "robots"))) {
            take_rule(controls, word, number,
                      (PageFault){.crawler = crawler ? crawler->token : NULL, evidence});
        }
        is_value = has_colon && takes_value && text_is_blank(number);
    }
}

static void read_tags(Controls *controls, const HtmlNode *node) {
    const char *name = html_attribute(node, "name"), *content = html_attribute(node, "content");
    const char *rel = html_attribute(node, "rel"), *href = html_attribute(node, "href");
    GumboTag tag = html_tag(node);
    if (tag == GUMBO_TAG_META && name && content &&
        (g_ascii_strcasecmp(name, "robots") == 0 || crawler_named(name)))
        read_rules(
            controls, name, content,
            arena_printf(controls->arena, "<meta name=\"%s\" content=\"%s\">", name, content));
    if (tag == GUMBO_TAG_BASE && !controls->base)
        controls->base = href;
    if (tag == GUMBO_TAG_LINK && rel && g_ascii_strcasecmp(rel, "canonical") == 0 &&
        !controls->canonical)
        controls->canonical = href;
    HTML_FOR_EACH (child, node)
        read_tags(controls, child);
}

/* NULL when either is, or they make no address. */
static const char *resolve(const char *base, const char *link, Arena *arena) {
    if (!base || !link)
        return NULL;
    g_autofree char *trimmed = g_strstrip(g_strdup(link));
    GUriFlags flags = G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED;
    return arena_take(arena, g_uri_resolve_relative(base, trimmed, flags, NULL));
}

static void take_canonical(const Controls *controls, const char *url, const char *canonical) {
    Destination own = link_resolve(url, NULL, controls->arena);
    Destination other = link_resolve(canonical, NULL, controls->arena);
    if (!own.host || !other.host)
        return;
    g_autofree char *own_name = link_page_name(own.url, own.host);
    g_autofree char *other_name = link_page_name(other.url, other.host);
    if (!text_equal(own_name, other_name))
        add_fault(controls, (PageFault){PAGE_FAULT_CANONICAL, .evidence = other.url});
}

static void read_link_header(const Controls *controls, const char *url, const char *header) {
    g_autoptr(GRegex) regex = g_regex_new(CANONICAL_PATTERN, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, page_text_line(header, controls->arena), 0, &match))
        return;
    g_autofree char *link = g_match_info_fetch(match, 1);
    take_canonical(controls, url, resolve(url, link, controls->arena));
}

void page_controls_read(const PageReply *reply, const HtmlNode *root, PageReading *reading,
                        Arena *arena) {
    g_autoptr(GRegex) rule = g_regex_new(RULE_PATTERN, G_REGEX_RAW, 0, NULL);
    Controls controls = {reading, arena, rule};
    FOR_EACH (header, reply->robots_tags)
        read_rules(&controls, "robots", *header, arena_printf(arena, "X-Robots-Tag: %s", *header));
    if (root)
        read_tags(&controls, root);
    FOR_EACH (header, reply->links)
        read_link_header(&controls, reply->url, *header);
    const char *base = controls.base ? resolve(reply->url, controls.base, arena) : reply->url;
    take_canonical(&controls, reply->url, resolve(base, controls.canonical, arena));
}
