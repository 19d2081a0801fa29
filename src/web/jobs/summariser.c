#include "web/jobs/summariser.h"

#include "web/jobs/jobs.h"
#include "workflow/track/summary_cache.h"

#define JOB_NAME "summaries"

/* Less than a browser waits before it is shown a page's progress. */
enum { PATIENCE_MICROS = 600 * 1000 };

typedef struct {
    SummaryCache *cache;
    TextList dirs; /* each of a client, or else of a run */
    Arena *arena;
} Summariser;

static void summariser_free(void *summariser) {
    arena_free(((Summariser *)summariser)->arena);
}

static History *history_at(const char *dir, const Job *job) {
    if (client_is_at(dir))
        return history_of_client(dir, job);
    g_autoptr(Run) run = run_open(dir, job->problems);
    return run ? history_of_run(run, job) : NULL;
}

/* Each summary holds its own fault. */
static void summarise(void *data, Job *job) {
    const Summariser *summariser = data;
    FOR_EACH (dir, summariser->dirs) {
        g_autoptr(Problems) ignored = problems_new();
        g_autoptr(Arena) arena = arena_new();
        Job own = job_with_problems(job, ignored);
        g_autoptr(History) history = job_may_go_on(&own) ? history_at(*dir, &own) : NULL;
        if (history)
            summary_cache_get(summariser->cache, history, arena, &own);
    }
}

void summariser_renew(const WebRequest *request, Histories histories) {
    Arena *arena = arena_new();
    Summariser *summariser = ARENA_NEW(arena, Summariser, 1);
    *summariser = (Summariser){workspace_summaries(request->workspace), .arena = arena};
    FOR_EACH (each, histories) {
        const History *history = *each;
        *LIST_ADD(arena, summariser->dirs) =
            arena_strdup(arena, history->client ? history->client_dir
                                                : history->cycles.items[history->position].dir);
    }
    g_autoptr(Problems) ignored = problems_new(); /* the page comes again */
    g_autoptr(ServerJob) job = jobs_start(
        request->jobs, (JobOrder){summarise, summariser, summariser_free, JOB_NAME, JOB_NAME, 1},
        ignored);
    if (job)
        server_job_wait(job, PATIENCE_MICROS);
}
