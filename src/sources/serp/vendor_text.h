/* Writes the parts of a page, as a vendor reports them, into an answer's Markdown. */
#pragma once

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

/* Makes the text the capture's answer. False, with nothing changed, when it is blank. */
bool vendor_finish_answer(Prose *prose);
