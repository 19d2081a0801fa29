/* A short extract of Markdown, such as a claim, as one line to quote. */
#pragma once

#include "base/arena.h"

/* The words that a reader saw, without markup or source markers, with " · " between the cells of
 * a table. The extract may begin or end inside bold text, a link or a row. It lives in `arena`. */
const char *markdown_visible_line(const char *extract, Arena *arena);
