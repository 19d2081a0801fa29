#include "base/markup/html.h"

#include "base/markup/html_scan.h"
#include "base/text.h"

#include <setjmp.h>

/* Misnested formatting makes the parser copy elements without bound, which no scan can foresee. */
typedef struct {
    Arena *arena;
    size_t left;
    jmp_buf exhausted;
} Budget;

static void *allocate(void *context, size_t size) {
    Budget *budget = context;
    if (size > budget->left)
        longjmp(budget->exhausted, 1);
    budget->left -= size;
    return arena_alloc(budget->arena, size);
}

static void keep(void *context G_GNUC_UNUSED, void *memory G_GNUC_UNUSED) {}

static const HtmlNode *parse_within(Budget *budget, const GString *text) {
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate;
    options.deallocator = keep;
    options.userdata = budget;
    options.max_errors = 0; /* each would hold a copy of the stack of open elements */
    if (setjmp(budget->exhausted))
        return NULL;
    const char *copy = arena_strndup(budget->arena, text->str, text->len);
    return gumbo_parse_with_options(&options, copy, text->len)->root;
}

static bool fits_depth(const HtmlNode *node, int depth) {
    HTML_FOR_EACH (child, node)
        if (depth == 0 || !fits_depth(child, depth - 1))
            return false;
    return true;
}

static const HtmlNode *parse(const char *text, bool is_page, Arena *arena) {
    g_autoptr(GString) scanned = html_scan(text, is_page);
    Budget budget = {arena, (size_t)HTML_MEGABYTES_MAX << 20};
    const HtmlNode *root = scanned ? parse_within(&budget, scanned) : NULL;
    return root && fits_depth(root, 2 * HTML_DEPTH_MAX) ? root : NULL;
}

const HtmlNode *html_parse_page(const char *text, Arena *arena) {
    return parse(text, true, arena);
}

const HtmlNode *html_parse(const char *text, Arena *arena, Check *check) {
    const HtmlNode *root = parse(text, false, arena);
    if (root)
        return root;
    check_report(check, RULE_LIMIT, NULL,
                 "The HTML is nested more than %d deep, has a tag with more than %d attributes, or "
                 "takes more than %d MB to read.\nCopy the answer alone, and save that.",
                 HTML_DEPTH_MAX, HTML_ATTRIBUTES_MAX, HTML_MEGABYTES_MAX);
    return NULL;
}

const HtmlNode *html_child(const HtmlNode *node, size_t position) {
    if (node->type != GUMBO_NODE_ELEMENT || position >= node->v.element.children.length)
        return NULL;
    return node->v.element.children.data[position];
}

GumboTag html_tag(const HtmlNode *node) {
    return node->type == GUMBO_NODE_ELEMENT ? node->v.element.tag : GUMBO_TAG_LAST;
}

bool html_is_named(const HtmlNode *node, const char *name) {
    if (html_tag(node) != GUMBO_TAG_UNKNOWN)
        return node->type == GUMBO_NODE_ELEMENT &&
               text_equal(gumbo_normalized_tagname(html_tag(node)), name);
    GumboStringPiece tag = node->v.element.original_tag;
    size_t length = strlen(name);
    return tag.length > length + 1 && g_ascii_strncasecmp(tag.data + 1, name, length) == 0 &&
           strchr(" \t\r\n/>", tag.data[length + 1]);
}

const char *html_attribute(const HtmlNode *node, const char *name) {
    if (node->type != GUMBO_NODE_ELEMENT)
        return NULL;
    const GumboAttribute *attribute = gumbo_get_attribute(&node->v.element.attributes, name);
    return attribute ? attribute->value : NULL;
}

bool html_has_word(const HtmlNode *node, const char *attribute, const char *word) {
    for (const char *at = html_attribute(node, attribute); at && *at;) {
        size_t length = strcspn(at, " \t\n");
        if (length == strlen(word) && strncmp(at, word, length) == 0)
            return true;
        at += length + (at[length] != '\0');
    }
    return false;
}

bool html_has_style(const HtmlNode *node, const char *declaration) {
    const char *style = html_attribute(node, "style");
    if (!style)
        return false;
    g_autoptr(GString) rules = g_string_new(";");
    for (; *style; style++)
        if (!g_ascii_isspace(*style))
            g_string_append_c(rules, g_ascii_tolower(*style));
    g_autofree char *wanted = g_strconcat(";", declaration, NULL);
    return strstr(rules->str, wanted);
}

bool html_is_hidden(const HtmlNode *node) {
    static const char *const CLASSES[] = {"sr-only", "visually-hidden", "cdk-visually-hidden",
                                          "katex-mathml"};
    for (size_t i = 0; i < G_N_ELEMENTS(CLASSES); i++)
        if (html_has_word(node, "class", CLASSES[i]))
            return true;
    /* "hidden md:block" shows on a wide screen. */
    if (html_has_word(node, "class", "hidden") && !strchr(html_attribute(node, "class"), ':'))
        return true;
    return html_attribute(node, "hidden") || html_has_style(node, "display:none") ||
           html_has_style(node, "visibility:hidden");
}

/* Gumbo's notes on how it mended the markup are of no use once the tree is built. */
void html_set_marks(const HtmlNode *node, unsigned marks) {
    ((HtmlNode *)node)->parse_flags = (GumboParseFlags)marks;
}

unsigned html_marks(const HtmlNode *node) {
    return (unsigned)node->parse_flags;
}

const char *html_own_text(const HtmlNode *node) {
    bool is_text = node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE;
    return is_text ? node->v.text.text : NULL;
}

void html_append_text(GString *out, const HtmlNode *node) {
    if (html_is_hidden(node))
        return;
    if (html_own_text(node))
        g_string_append(out, html_own_text(node));
    if (html_tag(node) == GUMBO_TAG_BR)
        g_string_append_c(out, '\n');
    HTML_FOR_EACH (child, node)
        html_append_text(out, child);
}
