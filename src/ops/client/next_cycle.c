#include "base/os/folder_lock.h"
#include "ops/client/client.h"
#include "workflow/setup/start.h"

/* The folder whose lock keeps two callers from each starting the next cycle. */
static char *folder_of_cycles(const OpCall *call) {
    g_autoptr(History) history = history_of_run(call->run, call->job);
    g_autofree char *real = fs_real_path(call->run->dir);
    return history->client ? g_strdup(history->client_dir) : g_path_get_dirname(real);
}

static const Cycle *find_later(const History *history) {
    for (size_t i = history->position + 1; i < history->cycles.count; i++)
        if (!history->cycles.items[i].missing)
            return &history->cycles.items[i];
    return NULL;
}

static bool run(OpCall *call, const void *input, void *value) {
    (void)input;
    StartedRun *result = value;
    g_autofree char *folder = folder_of_cycles(call);
    g_autoptr(FolderLock) lock =
        problems_errors(call->problems) ? NULL : folder_lock_exclusive(folder, call->problems);
    if (!lock)
        return false;
    const History *history = OP_OWN(call, history_of_run_whole(call->run, call->job), history_free);
    if (!history)
        return false;
    const char *client_dir = history->client_dir;
    const Cycle *later = find_later(history);
    if (later) {
        *result = (StartedRun){later->dir, 0, client_dir, .existed = true};
        /* Whoever started it may have died before it was durable. */
        return fs_sync_parent(later->dir, call->problems);
    }
    Micros now = call->job->now;
    const char *dir = arena_take(call->arena, client_dir ? start_name_cycle(client_dir, now)
                                                         : start_name_next_run(call->run, now));
    size_t carried = 0;
    bool is_made =
        start_next_run((RunPlace){dir, client_dir}, call->open_run, call->panel, &carried);
    *result = (StartedRun){dir, (int64_t)carried, client_dir, .follows = call->run->dir};
    return is_made;
}

const Operation OPERATION_RUN_NEXT = {
    "run.next",
    "Start the next cycle",
    "It has the same questions, companies and plan, and its folder is named after the month. "
    "Where a later cycle has been started already, that one is given instead.",
    .result = &STARTED_RUN_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .is_for_pages = true,
    .run = run,
};
