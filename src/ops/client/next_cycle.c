#include "base/os/folder_lock.h"
#include "base/text.h"
#include "ops/client/client.h"
#include "workflow/setup/start.h"

typedef struct {
    const char *name;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, name, "name", &TEXT_SHAPE, "the cycle's name (default: the month)",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

/* The folder whose lock keeps two callers from each starting the next cycle. */
static char *folder_of_cycles(const OpCall *call) {
    g_autoptr(History) history = history_of_run(call->run, call->job);
    g_autofree char *real = fs_real_path(call->run->dir);
    return history->client ? g_strdup(history->client_dir) : g_path_get_dirname(real);
}

/* A free folder with that name in `folder`. NULL after a problem. */
static const char *place_named(OpCall *call, const char *folder, const char *name) {
    const char *dir = arena_take(call->arena, g_build_filename(folder, name, NULL));
    if (op_check_cycle_name(call, name) && fs_exists(dir))
        op_refuse(call, "name", "The name %s is taken.\nGive the new cycle another.", QUOTE(name));
    return problems_errors(call->problems) ? NULL : dir;
}

static bool run(OpCall *call, const void *input, void *value) {
    const char *name = ((const Input *)input)->name;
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
    const Cycle *later = history_first_later(history);
    if (later) {
        *result = (StartedRun){later->dir, 0, client_dir, .existed = true};
        /* Whoever started it may have died before it was durable. */
        return fs_sync_parent(later->dir, call->problems);
    }
    Micros now = call->job->now;
    const char *dir =
        name ? place_named(call, folder, name)
             : arena_take(call->arena, client_dir ? start_name_cycle(client_dir, now)
                                                  : start_name_next_run(call->run, now));
    if (!dir)
        return false;
    size_t carried = 0;
    bool is_made =
        start_next_run((RunPlace){dir, client_dir}, call->open_run, call->panel, &carried);
    *result = (StartedRun){dir, (int64_t)carried, client_dir, .follows = call->run->dir};
    return is_made;
}

const Operation OPERATION_RUN_NEXT = {
    "run.next",
    "Start the next cycle",
    "It has the same questions, brands and plan. "
    "Where a later cycle has been started already, that one is given instead.",
    .input = &INPUT,
    .result = &STARTED_RUN_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .is_for_pages = true,
    .run = run,
};
