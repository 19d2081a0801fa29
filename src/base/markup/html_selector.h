/* The simplest CSS selectors: names, .class, #id, [attribute], [attribute=value], ^= and *=, and a
 * space for "inside". Values take no quotes, and a class such as "group/tag" needs no escapes. */
#pragma once

#include "base/markup/html.h"

typedef struct HtmlSelector HtmlSelector;

/* In `arena`. NULL when `text` is not such a selector. */
const HtmlSelector *html_selector_parse(const char *text, Arena *arena);
bool html_selector_matches(const HtmlSelector *selector, const HtmlNode *node);
