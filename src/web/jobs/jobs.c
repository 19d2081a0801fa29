#include "web/jobs/jobs.h"

#include "base/os/folder_lock.h"
#include "base/phrase.h"
#include "base/text.h"

#include <pthread.h>

/* The mutex is pthread's because ThreadSanitizer cannot see GLib's. */
struct Jobs {
    unsigned threads;
    pthread_mutex_t mutex;  /* guards the rest, and all that changes in a job but `stop` */
    pthread_cond_t changed; /* a job was stopped, or has ended */
    GPtrArray *under_way;   /* in the order of their queuing */
    GArray *kept;           /* of Kept, oldest first */
    bool closed;
    /* Each thread that ends joins the one that ended before it, so only the last is left to join.
     */
    pthread_t last_ended;
    bool has_last_ended;
};

struct ServerJob {
    Jobs *jobs;
    JobOrder order;
    Arena *arena; /* holds this, and the order's texts */
    atomic_uint holders;
    atomic_bool stop;
    JobState state;
    bool is_aside; /* out of its queue for now */
};

typedef struct {
    char *name;
    ServerJob *job;
} Kept;

static void clear_kept(void *entry) {
    Kept *kept = entry;
    g_free(kept->name);
    server_job_release(kept->job);
}

Jobs *jobs_new(unsigned threads) {
    Jobs *jobs = g_new(Jobs, 1);
    *jobs = (Jobs){threads, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, g_ptr_array_new(),
                   g_array_new(FALSE, FALSE, sizeof(Kept))};
    g_array_set_clear_func(jobs->kept, clear_kept);
    return jobs;
}

static ServerJob *job_at(const Jobs *jobs, guint position) {
    return jobs->under_way->pdata[position];
}

static Kept *kept_at(const Jobs *jobs, guint position) {
    return &g_array_index(jobs->kept, Kept, position);
}

void jobs_close(Jobs *jobs) {
    pthread_mutex_lock(&jobs->mutex);
    jobs->closed = true;
    for (guint i = 0; i < jobs->under_way->len; i++)
        atomic_store(&job_at(jobs, i)->stop, true);
    pthread_cond_broadcast(&jobs->changed);
    pthread_mutex_unlock(&jobs->mutex);
}

void jobs_free(Jobs *jobs) {
    jobs_close(jobs);
    pthread_mutex_lock(&jobs->mutex);
    while (jobs->under_way->len)
        pthread_cond_wait(&jobs->changed, &jobs->mutex);
    pthread_mutex_unlock(&jobs->mutex);
    if (jobs->has_last_ended)
        pthread_join(jobs->last_ended, NULL);
    g_array_unref(jobs->kept);
    g_ptr_array_unref(jobs->under_way);
    g_free(jobs);
}

static ServerJob *hold(ServerJob *job) {
    atomic_fetch_add(&job->holders, 1);
    return job;
}

void server_job_release(ServerJob *job) {
    if (!job || atomic_fetch_sub(&job->holders, 1) > 1)
        return;
    job->order.free_data(job->order.data);
    arena_free(job->arena);
}

static void note_progress(void *context, const char *task, uint64_t done, uint64_t total) {
    ServerJob *job = context;
    pthread_mutex_lock(&job->jobs->mutex);
    g_strlcpy(job->state.task, task, sizeof job->state.task);
    job->state.done = done;
    job->state.total = total;
    pthread_mutex_unlock(&job->jobs->mutex);
}

/* With the mutex held. */
static bool has_turn(const ServerJob *job) {
    unsigned ahead = 0;
    for (guint i = 0; job->order.queue && job_at(job->jobs, i) != job; i++)
        ahead += !job_at(job->jobs, i)->is_aside &&
                 text_equal(job_at(job->jobs, i)->order.queue, job->order.queue);
    return !ahead || ahead < job->order.at_once;
}

static void wait_for_turn(ServerJob *job) {
    Jobs *jobs = job->jobs;
    pthread_mutex_lock(&jobs->mutex);
    while (!has_turn(job) && !atomic_load(&job->stop)) {
        job->state = (JobState){.task = PHRASE("Waiting for other work on this run"), .total = 1};
        pthread_cond_wait(&jobs->changed, &jobs->mutex);
    }
    job->state = (JobState){0};
    pthread_mutex_unlock(&jobs->mutex);
}

void jobs_step_aside(const Job *own) {
    ServerJob *job = own->progress_context;
    pthread_mutex_lock(&job->jobs->mutex);
    job->is_aside = true;
    pthread_cond_broadcast(&job->jobs->changed);
    pthread_mutex_unlock(&job->jobs->mutex);
}

void jobs_queue_again(const Job *own) {
    ServerJob *job = own->progress_context;
    pthread_mutex_lock(&job->jobs->mutex);
    job->is_aside = false;
    g_ptr_array_remove(job->jobs->under_way, job);
    g_ptr_array_add(job->jobs->under_way, job);
    pthread_mutex_unlock(&job->jobs->mutex);
    wait_for_turn(job);
}

/* With the mutex held. */
static void drop_oldest_results(Jobs *jobs) {
    unsigned ended = 0;
    for (guint i = jobs->kept->len; i-- > 0;)
        if (kept_at(jobs, i)->job->state.ended && ++ended > JOBS_KEPT_ENDED_MAX)
            g_array_remove_index(jobs->kept, i);
}

static void end(ServerJob *job) {
    Jobs *jobs = job->jobs;
    pthread_mutex_lock(&jobs->mutex);
    job->state = (JobState){.ended = true};
    g_ptr_array_remove(jobs->under_way, job);
    for (guint i = 0; job->order.writes && i < jobs->under_way->len; i++)
        if (!job_at(jobs, i)->order.writes)
            job_at(jobs, i)->order.key = NULL;
    drop_oldest_results(jobs);
    pthread_t before = jobs->last_ended;
    bool has_before = jobs->has_last_ended;
    jobs->last_ended = pthread_self();
    jobs->has_last_ended = true;
    pthread_cond_broadcast(&jobs->changed);
    pthread_mutex_unlock(&jobs->mutex);
    if (has_before)
        pthread_join(before, NULL);
}

static void *run(void *context) {
    g_autoptr(ServerJob) server_job = context;
    wait_for_turn(server_job);
    Job job = {NULL,          time_now(), server_job->jobs->threads,
               note_progress, server_job, &server_job->stop};
    folder_lock_wait_for_job(&job);
    server_job->order.work(server_job->order.data, &job);
    folder_lock_wait_for_job(NULL);
    end(server_job);
    return NULL;
}

static ServerJob *server_job_new(Jobs *jobs, JobOrder order) {
    Arena *arena = arena_new();
    ServerJob *job = ARENA_NEW(arena, ServerJob, 1);
    order.key = arena_strdup(arena, order.key);
    order.queue = arena_strdup(arena, order.queue);
    *job = (ServerJob){jobs, order, arena, .holders = 1};
    return job;
}

/* With the mutex held. */
static ServerJob *join(const Jobs *jobs, const char *key) {
    for (guint i = 0; key && i < jobs->under_way->len; i++)
        if (text_equal(job_at(jobs, i)->order.key, key) && !atomic_load(&job_at(jobs, i)->stop))
            return hold(job_at(jobs, i));
    return NULL;
}

/* With the mutex held, which the new thread takes before it does anything. */
static ServerJob *begin(ServerJob *job, Problems *problems) {
    Jobs *jobs = job->jobs;
    pthread_t thread;
    if (jobs->closed) {
        problems_add(problems, RULE_INTERRUPTED, NOWHERE,
                     "The workbench is shutting down.\nStart it again.");
    } else if (jobs->under_way->len == JOBS_UNDER_WAY_MAX) {
        problems_add(problems, RULE_SERVER_BUSY, NOWHERE,
                     "The workbench already has %d pieces of work under way.\nLet some of them "
                     "end, or stop them, and try again.",
                     JOBS_UNDER_WAY_MAX);
    } else if (pthread_create(&thread, NULL, run, job) != 0) {
        problems_add(problems, RULE_SERVER_BUSY, NOWHERE,
                     "The system would not start a thread.\nClose some other programs.");
    } else {
        g_ptr_array_add(jobs->under_way, hold(job));
        return hold(job);
    }
    return NULL;
}

ServerJob *jobs_start(Jobs *jobs, JobOrder order, Problems *problems) {
    g_autoptr(ServerJob) fresh = server_job_new(jobs, order);
    pthread_mutex_lock(&jobs->mutex);
    ServerJob *job = join(jobs, order.key);
    job = job ? job : begin(fresh, problems);
    pthread_mutex_unlock(&jobs->mutex);
    return job;
}

/* With the mutex held. */
static void forget(Jobs *jobs, const char *name) {
    for (guint i = jobs->kept->len; i-- > 0;)
        if (text_equal(kept_at(jobs, i)->name, name))
            g_array_remove_index(jobs->kept, i);
}

bool jobs_keep(Jobs *jobs, const char *name, ServerJob *job) {
    pthread_mutex_lock(&jobs->mutex);
    forget(jobs, name);
    bool has_room = jobs->kept->len < JOBS_KEPT_MAX;
    if (has_room)
        g_array_append_vals(jobs->kept, &(Kept){g_strdup(name), hold(job)}, 1);
    drop_oldest_results(jobs);
    pthread_mutex_unlock(&jobs->mutex);
    return has_room;
}

ServerJob *jobs_find(Jobs *jobs, const char *name) {
    ServerJob *job = NULL;
    pthread_mutex_lock(&jobs->mutex);
    for (guint i = 0; !job && i < jobs->kept->len; i++)
        if (text_equal(kept_at(jobs, i)->name, name))
            job = hold(kept_at(jobs, i)->job);
    pthread_mutex_unlock(&jobs->mutex);
    return job;
}

void jobs_forget(Jobs *jobs, const char *name) {
    pthread_mutex_lock(&jobs->mutex);
    forget(jobs, name);
    pthread_mutex_unlock(&jobs->mutex);
}

bool server_job_wait(ServerJob *job, Micros timeout) {
    Jobs *jobs = job->jobs;
    Micros until = g_get_real_time() + timeout;
    struct timespec deadline = {until / MICROS_A_SECOND, until % MICROS_A_SECOND * 1000};
    pthread_mutex_lock(&jobs->mutex);
    for (int fault = 0; !job->state.ended && !fault;)
        fault = timeout < 0 ? pthread_cond_wait(&jobs->changed, &jobs->mutex)
                            : pthread_cond_timedwait(&jobs->changed, &jobs->mutex, &deadline);
    bool ended = job->state.ended;
    pthread_mutex_unlock(&jobs->mutex);
    return ended;
}

JobState server_job_state(ServerJob *job) {
    pthread_mutex_lock(&job->jobs->mutex);
    JobState state = job->state;
    pthread_mutex_unlock(&job->jobs->mutex);
    return state;
}

void server_job_stop(ServerJob *job) {
    pthread_mutex_lock(&job->jobs->mutex);
    atomic_store(&job->stop, true);
    pthread_cond_broadcast(&job->jobs->changed);
    pthread_mutex_unlock(&job->jobs->mutex);
}

const void *server_job_data(const ServerJob *job) {
    return job->order.data;
}
