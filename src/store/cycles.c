#include "store/cycles.h"

#include "base/text.h"

#define ADOPT NAME_OPERATION("client.adopt")
#define FORGET NAME_OPERATION("client.forget")
#define INIT NAME_OPERATION("run.init")

static char *usual_path(const char *dir) {
    g_autofree char *real = fs_real_path(dir);
    return fs_path_from_here(real);
}

Cycle cycle_at(const char *dir, const char *id, Arena *arena) {
    g_autofree char *real = fs_real_path(dir);
    return (Cycle){arena_take(arena, g_path_get_basename(real)),
                   arena_take(arena, fs_path_from_here(real)), id, .missing = !run_is_at(dir)};
}

bool cycle_is_at(const char *dir, const char *id, Arena *arena, Problems *problems) {
    const char *found = run_read_id(dir, arena, problems);
    return found ? text_equal(found, id) : run_is_at(dir);
}

Cycle cycle_among(RunHeadList runs, const char *id, const char *last_seen, Arena *arena) {
    TextList copies = {0};
    FOR_EACH (run, runs)
        if (text_equal((*run)->id, id))
            *LIST_ADD(arena, copies) = (*run)->dir;
    Cycle cycle = cycle_at(copies.count == 1 ? copies.items[0] : last_seen, id, arena);
    cycle.missing = copies.count != 1;
    cycle.copies = cycle.missing ? copies : (TextList){0};
    return cycle;
}

bool cycle_report_missing(const Cycle *cycle, Rule rule, bool has_client, Problems *problems) {
    g_autofree char *copies = text_list_join(cycle->copies, " and ");
    if (cycle->copies.count)
        return problems_add(problems, rule, IN_FILE(cycle->dir),
                            "The cycle %s is no longer there, and %s are copies of it.\n"
                            "Keep only the right one. Or name it to " ADOPT ".",
                            QUOTE(cycle->name), copies);
    return problems_add(
        problems, rule, IN_FILE(cycle->dir),
        "The cycle %s is missing.\nPut it back. Or say where it is now with " ADOPT ".%s",
        QUOTE(cycle->name), has_client ? " If it is gone for good, use " FORGET "." : "");
}

/* Renaming and moving keep a folder's inode, and copying does not. */
static void warn_if_copy(const Cycle *cycle, const ClientRun *listed, Arena *arena,
                         Problems *problems) {
    if (!cycle->missing && listed->inode &&
        !text_equal(listed->inode, client_inode_of(cycle->dir, arena)) &&
        !problems_has(problems, RULE_CYCLE_COPY, cycle->dir))
        problems_add(problems, RULE_CYCLE_COPY, IN_FILE(cycle->dir),
                     "The cycle %s is no longer there, and this copy of it is read instead.\n"
                     "Put the original back, or confirm the right folder with " ADOPT ".",
                     QUOTE(listed->dir));
}

Cycles cycles_of_client(Client *client, const char *dir, Arena *arena, Problems *problems) {
    g_autofree char *real = fs_real_path(dir);
    RunHeadList under = {0};
    Cycles cycles = {0};
    FOR_EACH (run, client->runs) {
        g_autofree char *last_seen = g_canonicalize_filename(run->dir, real);
        Cycle cycle = cycle_at(last_seen, run->id, arena);
        if (!cycle_is_at(last_seen, run->id, arena, problems)) {
            under = under.count ? under : client_runs_under(dir, CLIENT_DEPTH_MAX, arena, problems);
            cycle = cycle_among(under, run->id, last_seen, arena);
            warn_if_copy(&cycle, run, arena, problems);
        }
        if (cycle.missing && run->pending == MAYBE_YES)
            continue;
        cycle.archived = run->archived == MAYBE_YES;
        client->runs.items[cycles.count] = *run;
        *LIST_ADD(arena, cycles) = cycle;
    }
    client->runs.count = cycles.count;
    return cycles;
}

ptrdiff_t cycles_find_dir(Cycles cycles, const char *dir) {
    g_autofree char *sought = usual_path(dir);
    for (size_t i = 0; i < cycles.count; i++)
        if (!cycles.items[i].missing && text_equal(cycles.items[i].dir, sought))
            return (ptrdiff_t)i;
    return -1;
}

Cycle *cycles_last_in_use(Cycles cycles, size_t end) {
    while (end && cycles.items[end - 1].archived)
        end--;
    return end ? &cycles.items[end - 1] : NULL;
}

const char *cycles_resolve_run(const char *path, Arena *arena, Problems *problems) {
    if (!client_is_at(path))
        return path;
    Client *client = client_read(path, arena, problems);
    if (!client)
        return NULL;
    size_t errors = problems_errors(problems);
    Cycles cycles = cycles_of_client(client, path, arena, problems);
    if (problems_errors(problems) != errors)
        return NULL;
    const Cycle *latest = cycles_last_in_use(cycles, cycles.count);
    if (!latest)
        problems_add(problems, RULE_INPUT_MISSING, IN_FILE(path),
                     "The client %s has no run yet.\nStart one in its folder with " INIT ".",
                     QUOTE(client->name));
    else if (latest->missing)
        cycle_report_missing(latest, RULE_CYCLE_MISSING, true, problems);
    return latest && !latest->missing ? latest->dir : NULL;
}
