/* The steps before and after the parser, for markdown.c alone. */
#pragma once

#include "base/markup/markdown.h"

/* Undoes what copying did to an answer: hidden markers, and line breaks turned to spaces.
 * The result is valid UTF-8, and the caller frees it. */
GString *markdown_mend(const char *source);

/* Whether cmark-gfm will parse `text` in little time and memory. */
bool markdown_is_affordable(const char *text, size_t length);

/* The pasted chip whose "+" is at `at`, or an empty span. It begins after `earliest`. */
Span markdown_counted_chip_at(const char *text, size_t at, size_t earliest);
/* What may be a pasted chip with no count, after the full stop at `at`. */
Span markdown_bare_chip_at(const char *text, size_t at, size_t earliest);

/* Tells citation chips from links, and adds runs for markers and bare addresses. */
void markdown_find_chips(Markdown *markdown, Arena *arena);
