/* RUN/summary-BASIS.cache: what later cycles need of this one, so that they need not read it.
 *
 * 1. The file is disposable. One that cannot be read or written is no problem, and is not reported.
 * 2. It counts only while its key is the run's: the program and its labeller, the basis, and the
 *    identity, size and times of each file of the run and of its markers. So a copy starts afresh.
 * 3. The key is taken before the journals are read, so a write in between leaves the file stale.
 * 4. A checksum covers all of it, so damage or a cut counts as no file.
 * 5. A fresh result is encoded and decoded like a stored one, so the two cannot differ. */
#pragma once

#include "measure/cycle_summary.h"
#include "workflow/report/period.h"

typedef struct {
    CycleSummary summary;
    Micros began;                /* as open_run_began gives it */
    LIST_OF(uint64_t) id_hashes; /* of its attempts, sorted */
} CachedCycle;

/* From the cache, else from the journals, which renews the cache. The result lives in `arena`, and
 * borrows the run's panel. NULL after a problem. */
const CachedCycle *cycle_cache_get(const Run *run, Basis basis, Arena *arena, const Job *job);

bool cached_cycle_holds(const CachedCycle *cycle, const char *observation_id);
