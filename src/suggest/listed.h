/* Finds the names that answers keep listing, as candidates for tracking.
 *
 * A name is a run of capitalised words that leads a list item, a heading, a cell or a bold passage,
 * or that stands before a colon or a dash. The answers themselves tell it from a label like
 * "Price": an ordinary word also occurs in lower case, or has its capital only where any word
 * would. Names that share a first word are one brand. */
#pragma once

#include "base/markup/markdown.h"
#include "model/counter.h"

typedef struct NameFinder NameFinder;

/* `tracked` holds the names, aliases and domains that are tracked already, and so left out. */
NameFinder *name_finder_new(TextList tracked);
void name_finder_free(NameFinder *finder);

/* `answer` is any one observation of the answer that has this text. */
void name_finder_read(NameFinder *finder, const Markdown *markdown, const ObservationEntry *answer);

/* The commonest first, each with its name as `text`. They live as long as the finder. */
CountedList name_finder_finish(NameFinder *finder);
