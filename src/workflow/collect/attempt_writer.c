#include "workflow/collect/attempt_writer.h"

#include <pthread.h>

struct AttemptWriter {
    OpenRun *open_run;
    const Errand *errand;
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

static bool file_batch(AttemptWriter *attempt_writer, const GPtrArray *batch) {
    g_autoptr(FolderLock) lock = open_run_lock(attempt_writer->open_run);
    return lock && attempt_writer->errand->file(attempt_writer->open_run, batch);
}

static void *work(void *context) {
    AttemptWriter *attempt_writer = context;
    pthread_mutex_lock(&attempt_writer->mutex);
    while (!attempt_writer->failed && (attempt_writer->waiting->len || !attempt_writer->closing)) {
        if (!attempt_writer->waiting->len) {
            pthread_cond_wait(&attempt_writer->changed, &attempt_writer->mutex);
            continue;
        }
        g_autoptr(GPtrArray) batch = attempt_writer->waiting;
        attempt_writer->waiting = batch_new();
        pthread_mutex_unlock(&attempt_writer->mutex);
        bool filed = file_batch(attempt_writer, batch);
        pthread_mutex_lock(&attempt_writer->mutex);
        attempt_writer->backlog -= filed ? batch->len : 0;
        attempt_writer->failed = !filed;
    }
    pthread_mutex_unlock(&attempt_writer->mutex);
    return NULL;
}

AttemptWriter *attempt_writer_start(OpenRun *open_run, const Errand *errand) {
    AttemptWriter *attempt_writer = g_new(AttemptWriter, 1);
    /* With no clock, the attempts that are yet to be made do not seem to lie in the future. */
    *attempt_writer = (AttemptWriter){open_run,
                                      errand,
                                      open_run->job,
                                      {problems_new(), .threads = 1},
                                      .mutex = PTHREAD_MUTEX_INITIALIZER,
                                      .changed = PTHREAD_COND_INITIALIZER,
                                      .waiting = batch_new()};
    open_run->job = &attempt_writer->job;
    attempt_writer->running =
        pthread_create(&attempt_writer->thread, NULL, work, attempt_writer) == 0;
    if (!attempt_writer->running) {
        attempt_writer->failed = true;
        problems_add(attempt_writer->job.problems, RULE_IO, NOWHERE,
                     "The system would not start a thread.\nClose some other programs.");
    }
    return attempt_writer;
}

void attempt_writer_add(AttemptWriter *attempt_writer, LiveAttempt *live_attempt) {
    pthread_mutex_lock(&attempt_writer->mutex);
    g_ptr_array_add(attempt_writer->waiting, live_attempt);
    attempt_writer->backlog++;
    pthread_cond_signal(&attempt_writer->changed);
    pthread_mutex_unlock(&attempt_writer->mutex);
}

ptrdiff_t attempt_writer_backlog(AttemptWriter *attempt_writer) {
    pthread_mutex_lock(&attempt_writer->mutex);
    ptrdiff_t backlog = attempt_writer->failed ? -1 : (ptrdiff_t)attempt_writer->backlog;
    pthread_mutex_unlock(&attempt_writer->mutex);
    return backlog;
}

bool attempt_writer_finish(AttemptWriter *attempt_writer) {
    pthread_mutex_lock(&attempt_writer->mutex);
    attempt_writer->closing = true;
    pthread_cond_signal(&attempt_writer->changed);
    pthread_mutex_unlock(&attempt_writer->mutex);
    if (attempt_writer->running)
        pthread_join(attempt_writer->thread, NULL);
    attempt_writer->open_run->job = attempt_writer->owner_job;
    problems_copy(attempt_writer->owner_job->problems, attempt_writer->job.problems);
    if (attempt_writer->failed)
        attempt_writer->errand->report_unfiled(attempt_writer->backlog,
                                               attempt_writer->owner_job->problems);
    bool filed = !attempt_writer->failed;
    problems_free(attempt_writer->job.problems);
    g_ptr_array_unref(attempt_writer->waiting);
    g_free(attempt_writer);
    return filed;
}
