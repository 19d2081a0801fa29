#include "workflow/collect/capture_writer.h"

#include "base/text.h"

#include <pthread.h>

struct Filer {
    Study *study;
    const Job *owner_job;
    Job job; /* with problems of its own, which no other thread touches */
    pthread_t thread;
    bool running;

    pthread_mutex_t mutex; /* guards the rest */
    pthread_cond_t changed;
    GPtrArray *waiting;
    size_t backlog;
    bool closing;
    bool failed;
};

static GPtrArray *batch_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)asking_free);
}

/* Someone may have answered the session by hand meanwhile. This answer is paid for, so it is kept
 * as a further one, beyond the plan, where it meets no sample that is still to be collected. */
static Tries find_session(const Study *study, Capture *capture) {
    const Plan *plan = study->settings->plan;
    for (;; capture->session_number += plan ? plan->sessions : 1) {
        Tries tries =
            captures_tries(study->captures, capture->prompt_id, capture->conditions.surface,
                           (uint32_t)capture->session_number);
        if (!tries.valid || outcome_status(capture->outcome) != STATUS_VALID)
            return tries;
    }
}

/* A retry keeps its session even when it is filed together with the failure before it. */
static void name_session(Capture *capture, GHashTable *opened, Arena *arena) {
    char *key = arena_printf(arena, "%d %s %s", (int)capture->session_number,
                             capture->conditions.surface, capture->prompt_id);
    if (!g_hash_table_contains(opened, key))
        g_hash_table_insert(opened, key, (char *)filing_new_id('s', arena));
    capture->session_id = g_hash_table_lookup(opened, key);
}

static bool file_batch(Filer *filer, const GPtrArray *batch) {
    g_autoptr(FolderLock) lock = study_lock(filer->study);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) opened = g_hash_table_new(g_str_hash, g_str_equal);
    Filings filings = {0};
    for (guint i = 0; lock && i < batch->len; i++) {
        Filing *filing = LIST_ADD(arena, filings);
        *filing = ((const Asking *)batch->pdata[i])->filing;
        if (!find_session(filer->study, &filing->capture).latest)
            name_session(&filing->capture, opened, arena);
    }
    return lock && filing_commit(filer->study, filings, arena);
}

static void *work(void *context) {
    Filer *filer = context;
    pthread_mutex_lock(&filer->mutex);
    while (!filer->failed && (filer->waiting->len || !filer->closing)) {
        if (!filer->waiting->len) {
            pthread_cond_wait(&filer->changed, &filer->mutex);
            continue;
        }
        g_autoptr(GPtrArray) batch = filer->waiting;
        filer->waiting = batch_new();
        pthread_mutex_unlock(&filer->mutex);
        bool filed = file_batch(filer, batch);
        pthread_mutex_lock(&filer->mutex);
        filer->backlog -= filed ? batch->len : 0;
        filer->failed = !filed;
    }
    pthread_mutex_unlock(&filer->mutex);
    return NULL;
}

Filer *filer_start(Study *study) {
    Filer *filer = g_new(Filer, 1);
    /* With no clock, the attempts that are yet to be made do not seem to lie in the future. */
    *filer = (Filer){study,
                     study->job,
                     {problems_new(), .threads = 1},
                     .mutex = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER,
                     .waiting = batch_new()};
    study->job = &filer->job;
    filer->running = pthread_create(&filer->thread, NULL, work, filer) == 0;
    if (!filer->running) {
        filer->failed = true;
        problems_add(filer->job.problems, RULE_IO, NOWHERE,
                     "The system would not start a thread.\nClose some other programs.");
    }
    return filer;
}

void filer_add(Filer *filer, Asking *asking) {
    pthread_mutex_lock(&filer->mutex);
    g_ptr_array_add(filer->waiting, asking);
    filer->backlog++;
    pthread_cond_signal(&filer->changed);
    pthread_mutex_unlock(&filer->mutex);
}

ptrdiff_t filer_backlog(Filer *filer) {
    pthread_mutex_lock(&filer->mutex);
    ptrdiff_t backlog = filer->failed ? -1 : (ptrdiff_t)filer->backlog;
    pthread_mutex_unlock(&filer->mutex);
    return backlog;
}

void filer_finish(Filer *filer) {
    pthread_mutex_lock(&filer->mutex);
    filer->closing = true;
    pthread_cond_signal(&filer->changed);
    pthread_mutex_unlock(&filer->mutex);
    if (filer->running)
        pthread_join(filer->thread, NULL);
    filer->study->job = filer->owner_job;
    problems_copy(filer->owner_job->problems, filer->job.problems);
    if (filer->failed)
        problems_add(filer->owner_job->problems, RULE_IO, NOWHERE,
                     "Collection stopped, since %s could not be filed.\n"
                     "Mend the fault above, and collect again: what is not filed is still due.",
                     COUNTED(filer->backlog, "attempt"));
    problems_free(filer->job.problems);
    g_ptr_array_unref(filer->waiting);
    g_free(filer);
}
