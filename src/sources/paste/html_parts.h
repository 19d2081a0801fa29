/* What an element of an answer's HTML is for. */
#pragma once

#include "base/markup/html.h"

/* Navigation, controls and the like. A button `in_prose` is a name that opens a card, and shows. */
bool html_is_page_control(const HtmlNode *node, bool in_prose);
/* Whether the element is, or wraps, a citation chip. */
bool html_is_citation(const HtmlNode *node);
bool html_is_block(const HtmlNode *node);
/* From 1 to 6, or 0 for what is not a heading. */
int html_heading_level(const HtmlNode *node);
/* "**", "*", "~~" or NULL. */
const char *html_emphasis(const HtmlNode *node);
