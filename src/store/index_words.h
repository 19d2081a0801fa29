/* Words as a search sees them: folded, with no punctuation, and one a character in the scripts
 * that are written without spaces. All results live in `arena`. */
#pragma once

#include "base/span.h"

/* The words of `text`, with a space between them. */
const char *index_words(const char *text, Arena *arena);

/* The words of one thing that was typed, like "monday.com", which must stand together. */
typedef struct {
    TextList words;
    bool is_open; /* its last word may go on */
} Phrase;

typedef LIST_OF(Phrase) Phrases;

/* No character of `typed` is an operator. */
Phrases phrases_parse(const char *typed, Arena *arena);
/* The FTS5 query for all of them. There must be one at least. */
const char *phrases_query(Phrases phrases, Arena *arena);
/* Where they stand in `text`, in order and without overlap. */
Spans phrases_find(Phrases phrases, const char *text, Arena *arena);
