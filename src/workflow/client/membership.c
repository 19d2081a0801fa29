#include "workflow/client/membership.h"

#include "base/text.h"

#include <stdio.h>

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
    history->cycles.items[position].archived = listed->archived == MAYBE_YES;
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
            *listed = (ClientRun){listed->id, dir, inode, .archived = listed->archived,
                                  .unknown = listed->unknown};
    }
}

bool membership_save(Membership *membership) {
    note_moves(membership);
    return client_write(membership->history->client, membership->history->client_dir,
                        membership->job->problems);
}

/* Only in the client's folder is a renamed cycle found again, should the save not follow. */
static bool check_renamable(const History *history, const Cycle *cycle, const char *name,
                            const char *place, Problems *problems) {
    if (!fs_is_inside(cycle->dir, history->client_dir))
        return problems_add(
            problems, RULE_USAGE, NOWHERE,
            "The cycle %s is kept outside its client's folder.\nMove it there first.",
            QUOTE(cycle->name));
    bool is_taken = fs_exists(place);
    FOR_EACH (other, history->cycles)
        is_taken |= text_equal(other->name, name);
    return !is_taken || problems_add(problems, RULE_OUTPUT_EXISTS, AT_FIELD("name"),
                                     "The name %s is taken.\nChoose another.", QUOTE(name));
}

/* No writer or collector is at work in it meanwhile. */
static bool move_run(const char *dir, const char *place, Problems *problems) {
    g_autofree char *evidence = g_build_filename(dir, RUN_EVIDENCE, NULL);
    bool has_evidence = fs_exists(evidence), busy = false;
    g_autoptr(FolderLock) collector =
        has_evidence ? folder_lock_try(evidence, &busy, problems) : NULL;
    if (busy)
        return problems_add(problems, RULE_COLLECTOR_BUSY, NOWHERE,
                            "Answers are being collected for this cycle.\nRename it afterwards.");
    g_autoptr(FolderLock) lock =
        collector || !has_evidence ? folder_lock_exclusive(dir, problems) : NULL;
    return lock && (rename(dir, place) == 0 || fs_fail(problems, "rename", dir));
}

bool membership_rename_cycle(Membership *membership, size_t position, const char *name) {
    Problems *problems = membership->job->problems;
    const Cycle *cycle = &membership->history->cycles.items[position];
    if (cycle->missing)
        return cycle_report_missing(cycle, RULE_CYCLE_MISSING, true, problems);
    g_autofree char *real = fs_real_path(cycle->dir);
    g_autofree char *parent = g_path_get_dirname(real);
    g_autofree char *place = g_build_filename(parent, name, NULL);
    if (!text_equal(cycle->name, name) &&
        !(check_renamable(membership->history, cycle, name, place, problems) &&
          move_run(real, place, problems)))
        return false;
    membership_confirm(membership, position, place);
    return fs_sync_parent(place, problems) && membership_save(membership);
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
