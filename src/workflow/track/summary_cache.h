/* The summaries of clients, in memory and in RUN/summary-client.cache of each one's latest cycle.
 * The file is disposable, and one that cannot be read or written is no problem. Any thread may
 * make these calls. What they give lives in `arena`. */
#pragma once

#include "workflow/track/client_summary.h"

typedef struct SummaryCache SummaryCache;

/* It borrows the results. */
SummaryCache *summary_cache_new(ResultsCache *results);
void summary_cache_free(SummaryCache *cache);

typedef struct {
    const ClientSummary *summary; /* or NULL */
    bool is_current;
} KnownSummary;

/* The last that was made of as many cycles. It opens no journal, and waits for no lock. */
KnownSummary summary_cache_peek(SummaryCache *cache, const History *history, Arena *arena);
/* The current one, which it builds if need be. NULL when no cycle is there, and after a stop. */
const ClientSummary *summary_cache_get(SummaryCache *cache, const History *history, Arena *arena,
                                       const Job *job);
