/* Writes the parts of a page, as a vendor reports them, into an answer's Markdown. */
#pragma once

#include "base/json/tree.h"
#include "sources/common/prose.h"

typedef LIST_OF(FoundSource) FoundSources;

/* A copy without the words that only a screen reader says. NULL gives "". */
const char *vendor_visible(const char *text, Arena *arena);

/* Ends the last block, if there is one, with a blank line. */
void vendor_start_block(GString *out);
/* Keeps the text from `from` on, which opens a line, from being read as a list or a heading. */
void vendor_guard_line(GString *out, size_t from);

/* Adds a cited source that has no place in the text. */
void vendor_add_source(Builder *builder, FoundSource found);
/* Makes the text from `from` on a claim, and cites each source after it. */
void vendor_cite(Prose *prose, size_t from, FoundSources sources);

/* A product or a business that the answer shows as a card. Any text may be NULL. */
typedef struct {
    const char *title;
    const char *link;
    const char *details[3]; /* such as a price and a seller */
} Card;
/* Adds it to the list of cards that ends the text. `is_first` starts that list. */
void vendor_write_card(Prose *prose, Card card, bool is_first);

/* Adds a limitation where `part` has words in a member that is not among the `known` ones, which
 * end with NULL. */
void vendor_note_unread(Builder *builder, const json_t *part, const char *const *known);

/* Makes the text the capture's answer. False, with nothing changed, when it is blank. */
bool vendor_finish_answer(Prose *prose);
/* After the last source is added: where a citation led nowhere, the sources are unknown. */
void vendor_finish_sources(Builder *builder);
