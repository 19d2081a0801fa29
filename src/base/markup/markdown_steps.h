/* The steps before and after the parser, for markdown.c alone. */
#pragma once

#include "base/markup/markdown.h"

/* Undoes what copying did to an answer: hidden markers, and line breaks turned to spaces.
 * The result is valid UTF-8, and the caller frees it. */
GString *markdown_mend(const char *source);

/* Whether cmark-gfm will parse `text` in little time and memory. */
bool markdown_is_affordable(const char *text, size_t length);

/* Tells citation chips from links, and adds runs for markers and bare addresses. */
void markdown_find_chips(Markdown *markdown, Arena *arena);
