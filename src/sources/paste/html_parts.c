#include "sources/paste/html_parts.h"

#include "base/text.h"

static bool is_among(const HtmlNode *node, const char *const *names) {
    return html_tag(node) < GUMBO_TAG_UNKNOWN &&
           g_strv_contains(names, gumbo_normalized_tagname(html_tag(node)));
}

bool html_is_page_control(const HtmlNode *node, bool in_prose) {
    static const char *const TAGS[] = {"head",  "nav",    "aside",  "footer", "form",
                                       "video", "canvas", "object", "menu",   NULL};
    static const char *const ROLES[] = {"navigation", "banner",  "contentinfo", "complementary",
                                        "dialog",     "toolbar", "tooltip",     "menu",
                                        "tablist",    "search",  NULL};
    const char *role = html_attribute(node, "role");
    if (html_tag(node) == GUMBO_TAG_BUTTON || text_equal(role, "button"))
        return !in_prose || html_is_hidden(node);
    if (html_tag(node) == GUMBO_TAG_HEADER && html_tag(node->parent) == GUMBO_TAG_BODY)
        return true;
    return is_among(node, TAGS) || (role && g_strv_contains(ROLES, role)) ||
           html_is_named(node, "mat-icon") || html_is_named(node, "dialog") || html_is_hidden(node);
}

bool html_is_citation(const HtmlNode *node) {
    const char *test_id = html_attribute(node, "data-testid");
    return (test_id && strstr(test_id, "citation")) || html_has_word(node, "class", "citation") ||
           html_has_word(node, "class", "group/tag") || html_is_named(node, "source-inline-chip");
}

bool html_is_block(const HtmlNode *node) {
    static const char *const TAGS[] = {"p",      "div",     "section", "article",    "main",
                                       "header", "figure",  "dl",      "figcaption", "dt",
                                       "dd",     "details", "summary", "address",    "caption",
                                       "tr",     "td",      "th",      "center",     NULL};
    return is_among(node, TAGS);
}

int html_heading_level(const HtmlNode *node) {
    if (html_tag(node) >= GUMBO_TAG_H1 && html_tag(node) <= GUMBO_TAG_H6)
        return (int)html_tag(node) - GUMBO_TAG_H1 + 1;
    if (!text_equal(html_attribute(node, "role"), "heading"))
        return 0;
    const char *level = html_attribute(node, "aria-level");
    return level && *level >= '1' && *level <= '6' ? *level - '0' : 2;
}

const char *html_emphasis(const HtmlNode *node) {
    GumboTag tag = html_tag(node);
    const char *style = html_attribute(node, "style");
    /* Google Docs wraps all that is copied in a <b> that is not bold. */
    if (tag == GUMBO_TAG_B && style && strstr(style, "font-weight:normal"))
        return NULL;
    if (tag == GUMBO_TAG_B || tag == GUMBO_TAG_STRONG)
        return "**";
    if (tag == GUMBO_TAG_DEL || tag == GUMBO_TAG_S)
        return "~~";
    return tag == GUMBO_TAG_I || tag == GUMBO_TAG_EM ? "*" : NULL;
}
