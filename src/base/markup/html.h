/* Reads HTML with Gumbo, within limits that keep its time and memory in proportion. */
#pragma once

#include "base/check.h"

#include <gumbo.h>

enum { HTML_DEPTH_MAX = 400, HTML_ATTRIBUTES_MAX = 200, HTML_MEGABYTES_MAX = 256 };

typedef GumboNode HtmlNode;

/* The <html> element of UTF-8 text, in `arena`; or NULL after a problem. Scripts, styles, drawings
 * and comments are left out, as is text outside a clipboard's StartFragment and EndFragment. The
 * tree is shallow enough to recurse through. */
const HtmlNode *html_parse(const char *text, Arena *arena, Check *check);
/* The same for a fetched page, which keeps its title and what <noscript> holds, and is no
 * clipboard. NULL when it passes a limit. */
const HtmlNode *html_parse_page(const char *text, Arena *arena);

/* NULL past the last child, and for what is not an element. */
const HtmlNode *html_child(const HtmlNode *node, size_t position);
#define HTML_FOR_EACH(child, parent)                           \
    for (const HtmlNode *child = html_child(parent, 0); child; \
         (child) = html_child(parent, (child)->index_within_parent + 1))

/* GUMBO_TAG_LAST for what is not an element. */
GumboTag html_tag(const HtmlNode *node);
/* Also knows the custom elements that Gumbo has no constant for. */
bool html_is_named(const HtmlNode *node, const char *name);
/* NULL when there is none. */
const char *html_attribute(const HtmlNode *node, const char *name);
/* Whether `word` is among the attribute's words, as a class is. */
bool html_has_word(const HtmlNode *node, const char *attribute, const char *word);
/* Whether a declaration of its own style starts so. Write it like "display:none". */
bool html_has_style(const HtmlNode *node, const char *declaration);
/* Whether the element's own markup keeps it off the screen. Style sheets are not read. */
bool html_is_hidden(const HtmlNode *node);

/* Each node has room for 31 bits of its reader's own, which mean nothing until they are set. */
void html_set_marks(const HtmlNode *node, unsigned marks);
unsigned html_marks(const HtmlNode *node);

/* The text of a text node, else NULL. */
const char *html_own_text(const HtmlNode *node);
/* Appends all the text that shows in `node`, with its white space as written. */
void html_append_text(GString *out, const HtmlNode *node);
