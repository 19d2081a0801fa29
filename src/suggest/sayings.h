/* Finds the sentences that answers keep saying about one brand.
 *
 * A sentence is about the brand when it names it and at most one other, or stands under a short
 * line that names it alone. Two are one saying when they share half of their telling words, and
 * do not differ in substance (suggest/gist.h). */
#pragma once

#include "model/roster.h"
#include "model/saying.h"
#include "suggest/outline.h"

typedef struct SayingFinder SayingFinder;

/* It borrows the roster, in which the brand is at `subject`. What it finds lives in `arena`. */
SayingFinder *saying_finder_new(const Roster *roster, size_t subject, Arena *arena);
void saying_finder_free(SayingFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SayingFinder, saying_finder_free)

/* `attempt` is the brand's observation of the answer that has this text. */
void saying_finder_read(SayingFinder *finder, const Outline *outline,
                        const ObservationEntry *attempt);
/* In the order in which they were first met. */
Sayings saying_finder_finish(const SayingFinder *finder);
