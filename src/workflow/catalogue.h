/* Lists, search and the review queue, from the run's index.sqlite. That file is only a copy: it
 * catches up with the journals by itself, and can be deleted at any time. */
#pragma once

#include "workflow/study.h"

typedef struct Catalogue Catalogue;

/* It borrows the study. */
Catalogue *catalogue_new(Study *study);
void catalogue_free(Catalogue *catalogue);

/* Brings the index level with the study as it stands. Call it before asking anything. */
bool catalogue_catch_up(Catalogue *catalogue);

/* The queue holds the captures that await review: unsure ones first, then in the order of filing.
 */
size_t catalogue_count_pending(Catalogue *catalogue);
/* The first in the queue or, with `after`, the first past that capture's place in it, wrapping
 * round. `after` need not be in the queue any more. NULL when the queue is empty. */
const CaptureEntry *catalogue_next_pending(Catalogue *catalogue, const char *after);
