#include "workflow/report/results_cache.h"

#include "base/text.h"
#include "workflow/claims/checks.h"
#include "workflow/report/best_basis.h"
#include "workflow/review/sample.h"
#include "workflow/site/fetches.h"
#include "workflow/steps/decisions.h"
#include "workflow/traffic/store.h"

#include <pthread.h>
#include <time.h>

/* Results hold on to their job, so each has its own, which passes on to the borrower's. */
typedef struct {
    LentResults lent; /* first, so that it stands for the whole */
    ResultsCache *cache;
    char *dir;
    Run *run;
    uint64_t stamp;
    bool has_sample;
    size_t warnings;
    Job job;
    atomic_bool stop;
    const Job *borrower;
} Kept;

struct ResultsCache {
    pthread_mutex_t mutex; /* guards all of it */
    pthread_cond_t returned;
    GQueue idle;     /* of Kept, the last used first */
    GPtrArray *busy; /* the folders of the runs that are lent or being built */
};

static void kept_free(void *data) {
    Kept *kept = data;
    results_owner_free(kept->lent.owner);
    open_run_free(kept->lent.open_run);
    run_free(kept->run);
    problems_free(kept->lent.problems);
    g_free(kept->dir);
    g_free(kept);
}

ResultsCache *results_cache_new(void) {
    ResultsCache *cache = g_new(ResultsCache, 1);
    *cache = (ResultsCache){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, G_QUEUE_INIT,
                            g_ptr_array_new_with_free_func(g_free)};
    return cache;
}

void results_cache_free(ResultsCache *cache) {
    g_queue_clear_full(&cache->idle, kept_free);
    g_ptr_array_unref(cache->busy);
    g_free(cache);
}

/* It looks each second whether the job was stopped. */
static bool claim_run(ResultsCache *cache, const char *dir, const Job *job) {
    pthread_mutex_lock(&cache->mutex);
    while (g_ptr_array_find_with_equal_func(cache->busy, dir, g_str_equal, NULL) &&
           !job_is_stopped(job))
        pthread_cond_timedwait(&cache->returned, &cache->mutex,
                               &(struct timespec){time(NULL) + 1, 0});
    bool claimed = job_may_go_on(job);
    if (claimed)
        g_ptr_array_add(cache->busy, g_strdup(dir));
    pthread_mutex_unlock(&cache->mutex);
    return claimed;
}

/* Ends the claim, and takes over `kept`, which may be NULL. */
static void release_run(ResultsCache *cache, const char *dir, Kept *kept) {
    pthread_mutex_lock(&cache->mutex);
    guint position = 0;
    g_ptr_array_find_with_equal_func(cache->busy, dir, g_str_equal, &position);
    g_ptr_array_remove_index_fast(cache->busy, position);
    if (kept)
        g_queue_push_head(&cache->idle, kept);
    Kept *oldest = cache->idle.length > RESULTS_KEPT_MAX ? g_queue_pop_tail(&cache->idle) : NULL;
    pthread_cond_broadcast(&cache->returned);
    pthread_mutex_unlock(&cache->mutex);
    g_clear_pointer(&oldest, kept_free);
}

static Basis basis_for(const Kept *kept, const Basis *asked) {
    if (!asked || (*asked == BASIS_AUDITED && !kept->has_sample))
        return kept->lent.best;
    return *asked == BASIS_CORRECTED ? BASIS_REVIEWED : *asked;
}

/* Takes the wanted results off the list, and drops the run's stale ones. */
static Kept *take_idle(ResultsCache *cache, const char *dir, uint64_t stamp, const Basis *asked) {
    Kept *wanted = NULL;
    g_autoptr(GPtrArray) stale = g_ptr_array_new_with_free_func(kept_free);
    pthread_mutex_lock(&cache->mutex);
    for (guint left = cache->idle.length; left > 0; left--) {
        Kept *kept = g_queue_pop_head(&cache->idle);
        bool is_of_run = text_equal(kept->dir, dir);
        if (is_of_run && kept->stamp != stamp)
            g_ptr_array_add(stale, kept);
        else if (is_of_run && kept->lent.basis == basis_for(kept, asked))
            wanted = kept;
        else
            g_queue_push_tail(&cache->idle, kept);
    }
    pthread_mutex_unlock(&cache->mutex);
    return wanted;
}

void results_cache_drop(ResultsCache *cache, const char *dir) {
    g_autoptr(GPtrArray) dropped = g_ptr_array_new_with_free_func(kept_free);
    pthread_mutex_lock(&cache->mutex);
    for (guint left = cache->idle.length; left > 0; left--) {
        Kept *kept = g_queue_pop_head(&cache->idle);
        if (text_equal(kept->dir, dir))
            g_ptr_array_add(dropped, kept);
        else
            g_queue_push_tail(&cache->idle, kept);
    }
    pthread_mutex_unlock(&cache->mutex);
}

/* Whatever is wrong here, the build says. */
static uint64_t stamp_of(const char *dir, const Job *job) {
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(Run) run = run_open(dir, ignored);
    g_autoptr(History) history = run ? history_of_run(run, &(Job){ignored}) : NULL;
    if (!history)
        return 0;
    uint64_t stamp = history_stamp(history, (uint64_t)time_day(job->now));
    stamp += traffic_has_any(history);
    return step_decisions_stamp(history,
                                fetches_stamp(history, claim_checks_stamp(history, stamp)));
}

static void pass_progress(void *context, const char *task, uint64_t done, uint64_t total) {
    Kept *kept = context;
    job_tell_progress(kept->borrower, task, done, total);
    if (job_is_stopped(kept->borrower))
        atomic_store(&kept->stop, true);
}

static bool build(Kept *kept, const Basis *asked) {
    LentResults *lent = &kept->lent;
    kept->run = run_open(kept->dir, lent->problems);
    lent->open_run = kept->run ? open_run_new(kept->run, &kept->job) : NULL;
    if (!lent->open_run)
        return false;
    kept->has_sample = sample_is_reviewed(lent->open_run);
    lent->best = best_basis(lent->open_run);
    lent->basis = basis_for(kept, asked);
    lent->owner =
        results_build_report(loaded_period_of_run(lent->open_run, lent->basis),
                             (ResultsOptions){lent->basis, .follows_sources = true}, &kept->job);
    kept->warnings = problems_count(lent->problems);
    return lent->owner != NULL;
}

static Kept *kept_new(ResultsCache *cache, const char *dir, uint64_t stamp, const Basis *asked,
                      const Job *job) {
    Kept *kept = g_new(Kept, 1);
    *kept =
        (Kept){{.problems = problems_new()}, cache, g_strdup(dir), .stamp = stamp, .borrower = job};
    kept->job =
        (Job){kept->lent.problems, job->now, job->threads, pass_progress, kept, &kept->stop};
    if (build(kept, asked))
        return kept;
    problems_copy(job->problems, kept->lent.problems);
    kept_free(kept);
    return NULL;
}

LentResults *results_cache_borrow(ResultsCache *cache, const char *dir, const Basis *asked,
                                  const Job *job) {
    if (!claim_run(cache, dir, job))
        return NULL;
    uint64_t stamp = stamp_of(dir, job);
    Kept *kept = take_idle(cache, dir, stamp, asked);
    kept = kept ? kept : kept_new(cache, dir, stamp, asked, job);
    if (!kept) {
        release_run(cache, dir, NULL);
        return NULL;
    }
    kept->borrower = job;
    return &kept->lent;
}

void results_cache_return(LentResults *lent) {
    Kept *kept = (Kept *)lent;
    bool is_sound = problems_count(lent->problems) == kept->warnings && !atomic_load(&kept->stop);
    release_run(kept->cache, kept->dir, is_sound ? kept : NULL);
    if (!is_sound)
        kept_free(kept);
}
