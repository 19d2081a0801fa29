/* The links of a page: which lead to a source, and the lists of them beside an answer. */
#pragma once

#include "base/markup/html.h"
#include "sources/common/capture_builder.h"

/* Where an element leads, by its href or by an attribute that a script would follow. Or NULL. */
const char *html_link(const HtmlNode *node);

/* Adds the links of the source cards and search results in `scope`, folded or not, and a limitation
 * for what the page points to and lacks. True when it found cited ones. */
bool html_add_listed_sources(const HtmlNode *scope, Builder *builder);
