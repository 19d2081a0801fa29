#include "workflow/report/best_basis.h"

#include "workflow/client/history.h"
#include "workflow/report/cycle_cache.h"
#include "workflow/review/sample.h"
#include "workflow/run/backlog.h"

/* A cycle that cannot be read has none: the report leaves it out, and says so. */
static bool has_pending_before(const OpenRun *open_run) {
    g_autoptr(Problems) ignored = problems_new();
    Job job = job_with_problems(open_run->job, ignored);
    g_autoptr(History) history = history_of_run(open_run->run, &job);
    Cycle *cycle = history_before(history);
    const Run *run = cycle ? history_open(history, cycle, ignored) : NULL;
    g_autoptr(Arena) arena = arena_new();
    const CachedCycle *before = run ? cycle_cache_get(run, BASIS_REVIEWED, arena, &job) : NULL;
    return before && before->summary.whole.pending;
}

static Basis best_with_pending(const OpenRun *open_run) {
    return sample_is_reviewed(open_run) ? BASIS_AUDITED : BASIS_SUGGESTED;
}

Basis best_basis_alone(const OpenRun *open_run) {
    return review_count_pending(open_run) ? best_with_pending(open_run) : BASIS_REVIEWED;
}

Basis best_basis(const OpenRun *open_run) {
    return review_count_pending(open_run) || has_pending_before(open_run)
               ? best_with_pending(open_run)
               : BASIS_REVIEWED;
}
