/* What the engines' sites say around an answer or in place of one: data/pastes/wordings.txt. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* What may stand before the addresses that a section lists. */
#define WORDINGS_SITE "(?:https?://)?(?:www\\.)?"

/* The wordings of a section as one group of a regular expression. The caller frees it. */
char *wordings_pattern(const char *section);

/* Matches any wording of a section between two patterns, in any case. The caller frees it. */
GRegex *wordings_compile(const char *before, const char *section, const char *after);
/* The same for a wording that is the whole of a text. */
GRegex *wordings_compile_whole(const char *section);

/* Where the first match starts within `length` bytes of `text`, or NULL. */
const char *wordings_find(const GRegex *wordings, const char *text, size_t length);
