#include "sources/paste/html_sources.h"

#include "base/text.h"
#include "sources/paste/html_parts.h"
#include "sources/paste/html_rules.h"
#include "sources/paste/paste.h"

typedef struct {
    Builder *builder;
    bool has_cited, has_folded, has_more, has_chip;
} Lists;

/* What an element's ancestors say of it. */
typedef struct {
    bool cited, retrieved, folded, omitted;
} Ancestry;

const char *html_link(const HtmlNode *node) {
    if (html_tag(node) == GUMBO_TAG_A && html_attribute(node, "href"))
        return html_attribute(node, "href");
    const char *link = html_attribute(node, "data-pplx-citation-url");
    bool is_pressed = html_is_button(node) || text_equal(html_attribute(node, "role"), "link");
    return link || !is_pressed ? link : html_attribute(node, "data-url");
}

/* A card opens with its title. */
static const char *first_text(const HtmlNode *node) {
    const char *text = html_own_text(node);
    if (text)
        return text_is_blank(text) ? NULL : text;
    for (size_t i = 0; !text && html_child(node, i); i++)
        text = first_text(html_child(node, i));
    return text;
}

/* An empty link lies over its card, which follows it. */
static const char *card_title(const HtmlNode *link) {
    const char *title = first_text(link);
    for (size_t i = 1; !title && i <= 2; i++) {
        const HtmlNode *next = html_child(link->parent, link->index_within_parent + i);
        title = next ? first_text(next) : NULL;
    }
    return title ? title : html_attribute(link, "aria-label");
}

static void add_card(Lists *lists, const HtmlNode *node, Ancestry ancestry) {
    const char *link = html_link(node);
    if (paste_is_own_link(lists->builder, link))
        return;
    g_autofree char *title = g_strdup(card_title(node));
    FoundSource found = {link, title ? g_strstrip(title) : NULL, .cited = ancestry.cited};
    const CaptureSource *source = builder_add_source(lists->builder, found);
    if (!source || !ancestry.cited)
        return;
    lists->has_cited = true;
    lists->has_folded |= ancestry.folded;
    if (!source->host)
        builder_note_sources_unknown(lists->builder,
                                     "Some source cards hide which site they lead to.");
}

static void add_cards(Lists *lists, const HtmlNode *node, Ancestry ancestry) {
    if (html_own_text(node))
        return;
    ancestry.omitted |= html_is_part(node, PART_OMIT);
    ancestry.cited = !ancestry.omitted && (ancestry.cited || html_is_part(node, PART_CITED));
    ancestry.retrieved |= html_is_part(node, PART_RETRIEVED);
    ancestry.folded |= html_is_hidden(node) || text_equal(html_attribute(node, "role"), "dialog");
    if (html_is_part(node, PART_APART))
        builder_add_limitation(lists->builder,
                               "Part of the answer is a separate document, which was not read.");
    lists->has_chip |= ancestry.cited && html_is_part(node, PART_CITATION);
    lists->has_more |= !ancestry.folded && html_is_part(node, PART_MORE);
    if ((ancestry.cited || ancestry.retrieved) && html_link(node)) {
        add_card(lists, node, ancestry);
        return;
    }
    HTML_FOR_EACH (child, node)
        add_cards(lists, child, ancestry);
}

bool html_add_listed_sources(const HtmlNode *scope, Builder *builder) {
    Lists lists = {builder};
    add_cards(&lists, scope, (Ancestry){0});
    if (lists.has_cited && lists.has_more && !lists.has_folded)
        builder_add_limitation(builder,
                               "The page was saved with its sources folded, and the HTML lacks the "
                               "rest of them. The end of the answer may be missing too.");
    if (lists.has_chip && !lists.has_cited)
        builder_note_sources_unknown(builder, LIMITATION_LOST_CITATION);
    return lists.has_cited;
}
