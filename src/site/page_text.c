#include "site/page_text.h"

#include "base/text.h"

enum { SOFT_HYPHEN = 0xAD };

/* Each name has a space on both sides. */
static const char BLOCKS[] =
    " address article aside blockquote br button caption dd details div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary "
    "table tr ul ";

typedef struct {
    GString *out;
    size_t own_bytes;
    char gap; /* that is due before the next character, or 0 */
    bool with_hidden;
    bool keeps_lines;
    bool is_in_menu;
} Writing;

static void add_gap(Writing *writing, char gap) {
    if (gap && writing->gap != '\n')
        writing->gap = gap;
}

static void add_words(Writing *writing, const char *text) {
    while (*text) {
        const char *start = text;
        gunichar character = text_next(&text);
        if (g_unichar_isspace(character)) {
            add_gap(writing, character == '\n' && writing->keeps_lines ? '\n' : ' ');
        } else if (character != SOFT_HYPHEN && !text_is_control(character)) {
            if (writing->gap && writing->out->len)
                g_string_append_c(writing->out, writing->gap);
            writing->gap = 0;
            g_string_append_unichar(writing->out, character);
            writing->own_bytes += writing->is_in_menu ? 0 : (size_t)(text - start);
        }
    }
}

static char gap_around(const HtmlNode *node) {
    GumboTag tag = html_tag(node);
    if (tag == GUMBO_TAG_TD || tag == GUMBO_TAG_TH || tag == GUMBO_TAG_IMG)
        return ' ';
    if (tag >= GUMBO_TAG_UNKNOWN)
        return 0;
    char name[32];
    g_snprintf(name, sizeof name, " %s ", gumbo_normalized_tagname(tag));
    return strstr(BLOCKS, name) ? '\n' : 0;
}

/* A style sheet all but always sets two such neighbours apart, as in a row of links. */
static bool follows_its_like(const HtmlNode *node) {
    GumboTag tag = html_tag(node);
    return (tag == GUMBO_TAG_A || (tag == GUMBO_TAG_SPAN && html_attribute(node, "class"))) &&
           node->index_within_parent &&
           html_tag(html_child(node->parent, node->index_within_parent - 1)) == tag;
}

static void add_node(Writing *writing, const HtmlNode *node) {
    GumboTag tag = html_tag(node);
    if (tag == GUMBO_TAG_TITLE || (!writing->with_hidden && html_is_hidden(node)))
        return;
    if (html_own_text(node))
        add_words(writing, html_own_text(node));
    Writing outer = *writing;
    writing->keeps_lines |= tag == GUMBO_TAG_PRE;
    writing->is_in_menu |= tag == GUMBO_TAG_NAV || tag == GUMBO_TAG_FOOTER;
    char gap = gap_around(node);
    add_gap(writing, follows_its_like(node) ? ' ' : gap);
    HTML_FOR_EACH (child, node)
        add_node(writing, child);
    add_gap(writing, gap);
    writing->keeps_lines = outer.keeps_lines;
    writing->is_in_menu = outer.is_in_menu;
}

static PageText finish(const Writing *writing, Arena *arena) {
    return (PageText){arena_take(arena, g_string_free(writing->out, FALSE)), writing->own_bytes};
}

PageText page_text_of_html(const HtmlNode *node, bool with_hidden, Arena *arena) {
    Writing writing = {g_string_new(""), .with_hidden = with_hidden};
    add_node(&writing, node);
    return finish(&writing, arena);
}

PageText page_text_of_plain(const char *text, Arena *arena) {
    Writing writing = {g_string_new(""), .keeps_lines = true};
    add_words(&writing, text);
    return finish(&writing, arena);
}

const char *page_text_line(const char *text, Arena *arena) {
    Writing writing = {g_string_new("")};
    add_words(&writing, text);
    return finish(&writing, arena).text;
}
