#include "sources/paste/html_parts.h"

#include "base/text.h"
#include "sources/paste/html_rules.h"

static bool is_among(const HtmlNode *node, const char *const *names) {
    return html_tag(node) < GUMBO_TAG_UNKNOWN &&
           g_strv_contains(names, gumbo_normalized_tagname(html_tag(node)));
}

bool html_is_left_out(const HtmlNode *node) {
    return html_is_hidden(node) || html_is_part(node, PART_OMIT) ||
           html_is_part(node, PART_CITED) || html_is_part(node, PART_RETRIEVED);
}

bool html_is_button(const HtmlNode *node) {
    return html_tag(node) == GUMBO_TAG_BUTTON || text_equal(html_attribute(node, "role"), "button");
}

static void append_space(GString *out) {
    if (out->len && out->str[out->len - 1] != ' ')
        g_string_append_c(out, ' ');
}

static void append_shown(GString *out, const HtmlNode *node) {
    for (const char *at = html_own_text(node); at && *at; at++) {
        if (g_ascii_isspace(*at))
            append_space(out);
        else
            g_string_append_c(out, *at);
    }
    if (html_own_text(node) || html_is_left_out(node))
        return;
    bool stands_apart = html_is_block(node) || html_heading_level(node) ||
                        html_tag(node) == GUMBO_TAG_BR || html_tag(node) == GUMBO_TAG_LI;
    if (stands_apart)
        append_space(out);
    HTML_FOR_EACH (child, node)
        append_shown(out, child);
    if (stands_apart)
        append_space(out);
}

char *html_shown_text(const HtmlNode *node) {
    GString *text = g_string_new("");
    append_shown(text, node);
    return g_strchomp(g_string_free(text, false));
}

enum { CARD_LEVELS_MAX = 16 };

/* A price tells a product's card from a control, on any site and in any language. */
static bool shows_price(const HtmlNode *node, int levels) {
    for (const char *at = html_own_text(node); at && *at; at = g_utf8_next_char(at))
        if (g_unichar_type(g_utf8_get_char(at)) == G_UNICODE_CURRENCY_SYMBOL)
            return true;
    HTML_FOR_EACH (child, node)
        if (levels && shows_price(child, levels - 1))
            return true;
    return false;
}

bool html_is_page_control(const HtmlNode *node, bool in_prose) {
    static const char *const TAGS[] = {"head",  "nav",    "aside",  "footer", "form",
                                       "video", "canvas", "object", "menu",   NULL};
    static const char *const ROLES[] = {"navigation", "banner",  "contentinfo", "complementary",
                                        "dialog",     "toolbar", "tooltip",     "menu",
                                        "tablist",    "search",  NULL};
    const char *role = html_attribute(node, "role");
    if (html_is_left_out(node))
        return true;
    if (html_is_part(node, PART_SHOWN) || html_is_part(node, PART_CITATION))
        return false;
    if (html_is_button(node))
        return !in_prose && !html_attribute(node, "data-url") &&
               !shows_price(node, CARD_LEVELS_MAX);
    if (html_tag(node) == GUMBO_TAG_HEADER && html_tag(node->parent) == GUMBO_TAG_BODY)
        return true;
    return is_among(node, TAGS) || (role && g_strv_contains(ROLES, role)) ||
           html_is_named(node, "dialog");
}

bool html_is_block(const HtmlNode *node) {
    static const char *const TAGS[] = {"p",      "div",     "section", "article",    "main",
                                       "header", "figure",  "dl",      "figcaption", "dt",
                                       "dd",     "details", "summary", "address",    "caption",
                                       "tr",     "td",      "th",      "center",     NULL};
    return is_among(node, TAGS) && !html_has_style(node, "display:contents") &&
           !html_has_style(node, "display:inline;");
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
