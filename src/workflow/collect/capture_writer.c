#include "workflow/collect/capture_writer.h"

#include "base/text.h"
#include "model/made_id.h"

#include <pthread.h>

struct CaptureWriter {
    OpenRun *open_run;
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
    return g_ptr_array_new_with_free_func((GDestroyNotify)live_attempt_free);
}

/* Someone may have answered the session by hand meanwhile. This answer is paid for, so it is kept
 * as a further one, beyond the plan, where it cannot take the session of a sample that is still to
 * be collected. */
static SessionAttempts find_session(const OpenRun *open_run, Capture *capture) {
    const Plan *plan = open_run->settings->plan;
    for (;; capture->session_number += plan ? plan->sessions : 1) {
        SessionAttempts tries = captures_session_attempts(open_run->captures, capture->prompt_id,
                                                          capture->conditions.surface,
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
        g_hash_table_insert(opened, key, (char *)made_id_new('s', arena));
    capture->session_id = g_hash_table_lookup(opened, key);
}

static bool file_batch(CaptureWriter *capture_writer, const GPtrArray *batch) {
    g_autoptr(FolderLock) lock = open_run_lock(capture_writer->open_run);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) opened = g_hash_table_new(g_str_hash, g_str_equal);
    Filings filings = {0};
    for (guint i = 0; lock && i < batch->len; i++) {
        Filing *filing = LIST_ADD(arena, filings);
        *filing = ((const LiveAttempt *)batch->pdata[i])->filing;
        if (!find_session(capture_writer->open_run, &filing->capture).latest)
            name_session(&filing->capture, opened, arena);
    }
    return lock && filing_commit(capture_writer->open_run, filings, arena);
}

static void *work(void *context) {
    CaptureWriter *capture_writer = context;
    pthread_mutex_lock(&capture_writer->mutex);
    while (!capture_writer->failed && (capture_writer->waiting->len || !capture_writer->closing)) {
        if (!capture_writer->waiting->len) {
            pthread_cond_wait(&capture_writer->changed, &capture_writer->mutex);
            continue;
        }
        g_autoptr(GPtrArray) batch = capture_writer->waiting;
        capture_writer->waiting = batch_new();
        pthread_mutex_unlock(&capture_writer->mutex);
        bool filed = file_batch(capture_writer, batch);
        pthread_mutex_lock(&capture_writer->mutex);
        capture_writer->backlog -= filed ? batch->len : 0;
        capture_writer->failed = !filed;
    }
    pthread_mutex_unlock(&capture_writer->mutex);
    return NULL;
}

CaptureWriter *capture_writer_start(OpenRun *open_run) {
    CaptureWriter *capture_writer = g_new(CaptureWriter, 1);
    /* With no clock, the attempts that are yet to be made do not seem to lie in the future. */
    *capture_writer = (CaptureWriter){open_run,
                                      open_run->job,
                                      {problems_new(), .threads = 1},
                                      .mutex = PTHREAD_MUTEX_INITIALIZER,
                                      .changed = PTHREAD_COND_INITIALIZER,
                                      .waiting = batch_new()};
    open_run->job = &capture_writer->job;
    capture_writer->running =
        pthread_create(&capture_writer->thread, NULL, work, capture_writer) == 0;
    if (!capture_writer->running) {
        capture_writer->failed = true;
        problems_add(capture_writer->job.problems, RULE_IO, NOWHERE,
                     "The system would not start a thread.\nClose some other programs.");
    }
    return capture_writer;
}

void capture_writer_add(CaptureWriter *capture_writer, LiveAttempt *live_attempt) {
    pthread_mutex_lock(&capture_writer->mutex);
    g_ptr_array_add(capture_writer->waiting, live_attempt);
    capture_writer->backlog++;
    pthread_cond_signal(&capture_writer->changed);
    pthread_mutex_unlock(&capture_writer->mutex);
}

ptrdiff_t capture_writer_backlog(CaptureWriter *capture_writer) {
    pthread_mutex_lock(&capture_writer->mutex);
    ptrdiff_t backlog = capture_writer->failed ? -1 : (ptrdiff_t)capture_writer->backlog;
    pthread_mutex_unlock(&capture_writer->mutex);
    return backlog;
}

bool capture_writer_finish(CaptureWriter *capture_writer) {
    pthread_mutex_lock(&capture_writer->mutex);
    capture_writer->closing = true;
    pthread_cond_signal(&capture_writer->changed);
    pthread_mutex_unlock(&capture_writer->mutex);
    if (capture_writer->running)
        pthread_join(capture_writer->thread, NULL);
    capture_writer->open_run->job = capture_writer->owner_job;
    problems_copy(capture_writer->owner_job->problems, capture_writer->job.problems);
    if (capture_writer->failed)
        problems_add(capture_writer->owner_job->problems, RULE_IO, NOWHERE,
                     "Collection stopped, since %s could not be filed.\n"
                     "Mend the fault above, and collect again: what is not filed is still due.",
                     COUNTED(capture_writer->backlog, "attempt"));
    bool filed = !capture_writer->failed;
    problems_free(capture_writer->job.problems);
    g_ptr_array_unref(capture_writer->waiting);
    g_free(capture_writer);
    return filed;
}
