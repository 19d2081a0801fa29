/* The simplest CSS selectors: names, .class, #id, [attribute], [attribute=value], ^= and *=, and a
 * space for "inside". Values take no quotes, and a class such as "group/tag" needs no escapes. */
#pragma once

#include "base/markup/html.h"

typedef struct HtmlSelector HtmlSelector;

/* In `arena`. NULL when `text` is not such a selector. */
const HtmlSelector *html_selector_parse(const char *text, Arena *arena);
/* Takes a selector one step down a tree, so that no ancestor is looked at twice. True when `node`
 * matches. `*rest` starts as the whole selector, and becomes what the node's children must match.
 */
bool html_selector_step(const HtmlSelector **rest, const HtmlNode *node);
