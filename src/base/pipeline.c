#include "base/pipeline.h"

#include <pthread.h>

/* With more, the calling thread is the bottleneck. */
enum { THREADS_BY_DEFAULT = 16 };

typedef struct {
    const Pipeline *pipeline;
    size_t slot_count; /* piece n uses slot n % slot_count */

    pthread_mutex_t mutex; /* guards all below */
    pthread_cond_t changed;
    bool ready[PIPELINE_SLOTS_MAX];
    size_t workers;
    size_t claimed;
    size_t taken;
    bool stopped;
} Flow;

/* With the mutex held: prepares the next piece if its slot is free, and otherwise waits to be
 * signalled. */
static void work_or_wait(Flow *flow, size_t thread) {
    const Pipeline *pipeline = flow->pipeline;
    if (flow->claimed == MIN(pipeline->piece_count, flow->taken + flow->slot_count)) {
        pthread_cond_wait(&flow->changed, &flow->mutex);
        return;
    }
    size_t piece = flow->claimed++, slot = piece % flow->slot_count;
    pthread_mutex_unlock(&flow->mutex);
    pipeline->prepare(piece, slot, thread, pipeline->context);
    pthread_mutex_lock(&flow->mutex);
    flow->ready[slot] = true;
    pthread_cond_broadcast(&flow->changed);
}

static void *work(void *context) {
    Flow *flow = context;
    pthread_mutex_lock(&flow->mutex);
    size_t thread = ++flow->workers;
    while (!flow->stopped && flow->claimed < flow->pipeline->piece_count)
        work_or_wait(flow, thread);
    pthread_mutex_unlock(&flow->mutex);
    return NULL;
}

static void work_and_take(Flow *flow) {
    const Pipeline *pipeline = flow->pipeline;
    pthread_mutex_lock(&flow->mutex);
    while (!flow->stopped && flow->taken < pipeline->piece_count) {
        size_t piece = flow->taken, slot = piece % flow->slot_count;
        if (!flow->ready[slot]) {
            work_or_wait(flow, 0);
            continue;
        }
        pthread_mutex_unlock(&flow->mutex);
        bool go_on = pipeline->take(piece, slot, pipeline->context);
        pthread_mutex_lock(&flow->mutex);
        flow->ready[slot] = false;
        flow->taken++;
        flow->stopped = !go_on;
        pthread_cond_broadcast(&flow->changed);
    }
    pthread_mutex_unlock(&flow->mutex);
}

bool pipeline_run(const Pipeline *pipeline, const Job *job) {
    size_t wanted = job->threads ? job->threads : MIN(g_get_num_processors(), THREADS_BY_DEFAULT);
    size_t threads = MIN(MIN(wanted, PIPELINE_THREADS_MAX), pipeline->piece_count);
    Flow flow = {pipeline, threads * 2 + 2, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    pthread_t workers[PIPELINE_THREADS_MAX];
    size_t started = 0;
    while (started + 1 < threads && pthread_create(&workers[started], NULL, work, &flow) == 0)
        started++;
    work_and_take(&flow);
    for (size_t i = 0; i < started; i++)
        pthread_join(workers[i], NULL);
    return !flow.stopped;
}
