#include "workflow/client/membership.h"

#include "base/text.h"

static bool has_manifest(const char *dir) {
    g_autofree char *path = g_build_filename(dir, CLIENT_MANIFEST, NULL);
    return fs_exists(path);
}

static bool check_outside_runs(const char *dir, Problems *problems) {
    g_autofree char *run = fs_find_above(dir, run_is_at);
    return !run || problems_add(problems, RULE_USAGE, IN_FILE(dir),
                                "%s is a run, and a client cannot be made in a run.\n"
                                "Name the folder above it, or a new one.",
                                QUOTE(run));
}

static History *history_of_new_client(const char *dir, const char *name) {
    History *history = history_new();
    Arena *arena = history->arena;
    history->client_dir = arena_strdup(arena, dir);
    history->client = ARENA_NEW(arena, Client, 1);
    *history->client = (Client){CLIENT_FORMAT, arena_take(arena, g_uuid_string_random()),
                                arena_take(arena, g_utf8_make_valid(name, -1))};
    return history;
}

Membership *membership_open(const char *dir, const char *new_name, const Job *job) {
    Problems *problems = job->problems;
    if (new_name && !(check_outside_runs(dir, problems) && fs_make_folder(dir, problems)))
        return NULL;
    g_autoptr(Membership) membership = g_new0(Membership, 1);
    membership->job = job;
    membership->lock = folder_lock_exclusive(dir, problems);
    if (membership->lock)
        membership->history = new_name && !has_manifest(dir) ? history_of_new_client(dir, new_name)
                                                             : history_of_client(dir, job);
    return membership->history ? g_steal_pointer(&membership) : NULL;
}

void membership_free(Membership *membership) {
    if (!membership)
        return;
    history_free(membership->history);
    folder_unlock(membership->lock);
    g_free(membership);
}

void membership_insert(Membership *membership, size_t position, const char *dir, const char *id) {
    History *history = membership->history;
    Client *client = history->client;
    Arena *arena = history->arena;
    ClientRun *runs = ARENA_NEW(arena, ClientRun, client->runs.count + 1);
    for (size_t i = 0; i < client->runs.count; i++)
        runs[i + (i >= position)] = client->runs.items[i];
    runs[position].id = arena_strdup(arena, id);
    client->runs.items = runs;
    client->runs.count++;
    history_insert(history, position, (Cycle){0});
    membership_confirm(membership, position, dir);
}

void membership_remove(Membership *membership, size_t position) {
    History *history = membership->history;
    run_free(history->cycles.items[position].run);
    history->client->runs.count = --history->cycles.count;
    for (size_t i = position; i < history->cycles.count; i++) {
        history->cycles.items[i] = history->cycles.items[i + 1];
        history->client->runs.items[i] = history->client->runs.items[i + 1];
    }
}

void membership_confirm(Membership *membership, size_t position, const char *dir) {
    History *history = membership->history;
    ClientRun *listed = &history->client->runs.items[position];
    run_free(history->cycles.items[position].run);
    history->cycles.items[position] = cycle_at(dir, listed->id, history->arena);
    listed->dir = arena_take(history->arena, fs_relative_path(dir, history->client_dir));
    listed->inode = client_inode_of(dir, history->arena);
}

/* A copy that was found in place of a cycle is not noted, so that it is still warned of. */
static void note_moves(Membership *membership) {
    const History *history = membership->history;
    for (size_t i = 0; i < history->cycles.count; i++) {
        const Cycle *cycle = &history->cycles.items[i];
        ClientRun *listed = &history->client->runs.items[i];
        if (cycle->missing)
            continue;
        const char *dir =
            arena_take(history->arena, fs_relative_path(cycle->dir, history->client_dir));
        const char *inode = client_inode_of(cycle->dir, history->arena);
        if (text_equal(dir, listed->dir) || !listed->inode || text_equal(inode, listed->inode))
            *listed = (ClientRun){listed->id, dir, inode, .unknown = listed->unknown};
    }
}

bool membership_save(Membership *membership) {
    note_moves(membership);
    return client_write(membership->history->client, membership->history->client_dir,
                        membership->job->problems);
}

/* The run is listed as pending before it appears, so its appearing is the one step that commits. */
bool membership_commit_run(Membership *membership, NewFolder *folder, const char *dir,
                           const char *id) {
    History *history = membership->history;
    size_t last = history->cycles.count;
    membership_insert(membership, last, dir, id);
    history->client->runs.items[last].pending = MAYBE_YES;
    if (!membership_save(membership) || !new_folder_commit(folder, membership->job->problems))
        return false;
    membership_confirm(membership, last, dir);
    return membership_save(membership);
}

bool membership_create_client(const char *dir, const char *name, const Job *job) {
    if (has_manifest(dir))
        return problems_add(job->problems, RULE_OUTPUT_EXISTS, IN_FILE(dir),
                            "%s has a " CLIENT_MANIFEST " already.\nName another folder.",
                            QUOTE(dir));
    g_autoptr(Membership) membership = membership_open(dir, name, job);
    return membership && membership_save(membership);
}
