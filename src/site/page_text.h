/* The words of a page, with a line for each paragraph, heading, item or row. */
#pragma once

#include "base/markup/html.h"

typedef struct {
    const char *text;
    size_t own_bytes; /* of the text outside menus and footers, without its spaces */
} PageText;

PageText page_text_of_html(const HtmlNode *node, bool with_hidden, Arena *arena);
PageText page_text_of_plain(const char *text, Arena *arena);
/* `text` with each run of white space as one space, and none at its ends. */
const char *page_text_line(const char *text, Arena *arena);
