/* Search and the review queue, from the run's index.sqlite. That file is only a copy: it catches
 * up with the journals by itself, and can be deleted at any time. */
#pragma once

#include "store/index_words.h"
#include "workflow/run/open_run.h"

typedef struct Catalogue Catalogue;

/* It borrows the study. */
Catalogue *catalogue_new(Study *study);
void catalogue_free(Catalogue *catalogue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalogue, catalogue_free)

/* Brings the index level with the study as it stands. Call it before asking anything. */
bool catalogue_catch_up(Catalogue *catalogue);
/* Why the file could not be used, so that the index is in memory. NULL when it was used. */
const char *catalogue_exile(const Catalogue *catalogue);

/* The queue holds the captures that await review: unsure ones first, then in the order of filing.
 */
size_t catalogue_count_pending(Catalogue *catalogue);
/* The first in the queue or, with `after`, the first past that capture's place in it, wrapping
 * round. `after` need not be in the queue any more. NULL when the queue is empty. */
const CaptureEntry *catalogue_next_pending(Catalogue *catalogue, const char *after);

/* A flag for each capture, and one for each attempt, which is set only where it has no capture. */
typedef struct {
    bool *captures;
    bool *attempts;
} Matches;

/* Catches up, and finds the answers that hold every phrase. With no phrase, none does. */
bool catalogue_search(Catalogue *catalogue, Phrases phrases, Matches *matches, Arena *arena);
