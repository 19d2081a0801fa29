/* The results of a few recent reports, kept in memory for a process that shows them again and
 * again.
 *
 * 1. Results count only while nothing has changed in any cycle of their run's history, and only on
 *    the day they were built. That is checked each time, without opening a journal.
 * 2. Results read their records on demand, so they are lent to one thread at a time. Whoever asks
 *    for the same run meanwhile waits, and so never builds them a second time.
 * 3. Of those that are not lent, it keeps the RESULTS_KEPT_MAX that were last used. */
#pragma once

#include "workflow/report/build.h"

enum { RESULTS_KEPT_MAX = 6 };

typedef struct ResultsCache ResultsCache;

typedef struct LentResults {
    ResultsOwner *owner;
    OpenRun *open_run; /* to be read only */
    Basis basis;
    Basis best;
    /* The warnings of the build, and then whatever the reading of a record meets. */
    Problems *problems;
} LentResults;

ResultsCache *results_cache_new(void);
/* Nothing may be lent. */
void results_cache_free(ResultsCache *cache);

/* The report of the run at `dir`. `asked` is NULL for the best basis, which also stands in for one
 * that the run cannot have. It borrows the job until the return. NULL after a problem. */
LentResults *results_cache_borrow(ResultsCache *cache, const char *dir, const Basis *asked,
                                  const Job *job);
void results_cache_return(LentResults *lent);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LentResults, results_cache_return)

/* Drops the results of a run that is about to change, but for any that are lent, and so lets go of
 * its journals. */
void results_cache_drop(ResultsCache *cache, const char *dir);
