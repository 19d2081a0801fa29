/* Search and the review queue, from the run's index.sqlite. That file is only a copy: it catches
 * up with the journals by itself, and can be deleted at any time. */
#pragma once

#include "store/index_words.h"
#include "workflow/run/open_run.h"

typedef struct AnswerSearch AnswerSearch;

/* The name under which the workbench keeps one between pages. */
#define KEPT_ANSWER_SEARCH "catalogue"

/* It borrows the open run. */
AnswerSearch *answer_search_new(OpenRun *open_run);
void answer_search_free(AnswerSearch *answer_search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AnswerSearch, answer_search_free)

/* Brings the index up to date with the open run. Call it before asking anything. */
bool answer_search_catch_up(AnswerSearch *answer_search);
/* In place of that, for one that has never caught up: its queue is whole, but in the order of
 * filing. The index is not touched, so do not search. */
void answer_search_do_without_index(AnswerSearch *answer_search);
/* Why the file could not be used, so that the index is in memory. NULL when it was used. */
const char *answer_search_why_in_memory(const AnswerSearch *answer_search);

/* The queue holds the captures that await review: disputed and then unsure ones first, then in the
 * order of filing.
 */
size_t answer_search_count_pending(AnswerSearch *answer_search);
/* The first in the queue or, with `after`, the first past that capture's place in it, wrapping
 * round. `after` need not be in the queue any more. NULL when the queue is empty. */
const CaptureEntry *answer_search_next_pending(AnswerSearch *answer_search, const char *after);

/* A flag for each capture, and one for each attempt, which is set only where it has no capture. */
typedef struct {
    bool *captures;
    bool *attempts;
} Matches;

/* Catches up, and finds the answers that hold every phrase. With no phrase, none does. */
bool answer_search_find(AnswerSearch *answer_search, Phrases phrases, Matches *matches,
                        Arena *arena);
