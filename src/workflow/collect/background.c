#include "workflow/collect/background.h"

#include "workflow/collect/runner.h"

#include <pthread.h>

struct Collector {
    pthread_t thread;
    bool has_thread;
    atomic_bool stop;
    atomic_size_t settled;
    atomic_size_t samples;
    atomic_bool ended; /* until then, the rest is the thread's alone */

    const char *dir;
    const char *keys_file;
    int64_t requests_max;
    Problems *problems;
    TextList account;
    Arena *arena;
};

static void watch(void *watcher, size_t settled, size_t samples) {
    Collector *collector = watcher;
    atomic_store(&collector->samples, samples);
    atomic_store(&collector->settled, settled);
}

static void collect(Collector *collector) {
    Job job = {collector->problems, time_now(), .threads = 1};
    g_autoptr(Run) run = run_open(collector->dir, job.problems);
    g_autoptr(OpenRun) open_run = run ? open_run_new(run, &job) : NULL;
    g_autoptr(Keys) keys = open_run ? keys_load_private(collector->keys_file, job.problems) : NULL;
    g_autoptr(Collection) collection =
        keys ? collection_begin(open_run, (Selection){0}, keys) : NULL;
    if (!collection)
        return;
    RunnerOptions options = RUNNER_DEFAULTS;
    options.requests_max = collector->requests_max;
    options.interrupted = &collector->stop;
    options.watch = watch;
    options.watcher = collector;
    runner_run(open_run, collection, &options);
    FOR_EACH (workload, collection->workloads) {
        TextList lines = workload_account(workload, collector->arena);
        *LIST_ADD(collector->arena, collector->account) =
            arena_take(collector->arena, text_list_join(lines, " "));
    }
}

static void *work(void *context) {
    Collector *collector = context;
    collect(collector);
    atomic_store(&collector->ended, true);
    return NULL;
}

Collector *collector_start(const char *dir, const char *keys_file, int64_t requests_max) {
    Collector *collector = g_new0(Collector, 1);
    collector->arena = arena_new();
    collector->dir = arena_strdup(collector->arena, dir);
    collector->keys_file = arena_strdup(collector->arena, keys_file);
    collector->requests_max = requests_max;
    collector->problems = problems_new();
    collector->has_thread = pthread_create(&collector->thread, NULL, work, collector) == 0;
    if (!collector->has_thread) {
        problems_add(collector->problems, RULE_IO, NOWHERE,
                     "The system would not start a thread.\nClose some other programs.");
        atomic_store(&collector->ended, true);
    }
    return collector;
}

CollectorState collector_state(const Collector *collector) {
    if (atomic_load(&collector->ended))
        return (CollectorState){.account = collector->account, .problems = collector->problems};
    return (CollectorState){true, atomic_load(&collector->settled),
                            atomic_load(&collector->samples)};
}

void collector_stop(Collector *collector) {
    atomic_store(&collector->stop, true);
}

void collector_free(Collector *collector) {
    collector_stop(collector);
    if (collector->has_thread)
        pthread_join(collector->thread, NULL);
    problems_free(collector->problems);
    arena_free(collector->arena);
    g_free(collector);
}
