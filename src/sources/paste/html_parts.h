/* What an element of an answer's HTML is for. */
#pragma once

#include "base/markup/html.h"

/* What is hidden, or what a site's rules keep out of the answer's text. */
bool html_is_left_out(const HtmlNode *node);
/* That, and navigation, controls and the like. A button shows when it is a product's card, or when
 * it is `in_prose`, as a name that opens a card. */
bool html_is_page_control(const HtmlNode *node, bool in_prose);
bool html_is_button(const HtmlNode *node);
/* The element's text on one line, less what is left out. The caller frees it. */
char *html_shown_text(const HtmlNode *node);
bool html_is_block(const HtmlNode *node);
/* From 1 to 6, or 0 for what is not a heading. */
int html_heading_level(const HtmlNode *node);
/* "**", "*", "~~" or NULL. */
const char *html_emphasis(const HtmlNode *node);
