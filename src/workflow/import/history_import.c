/* One rename commits an import.
 *
 * 1. A new client is made whole out of sight, and renamed into place.
 * 2. For a client that exists, the new cycles are made in one folder out of sight, and client.json
 *    lists them as pending under that folder's future name, "importing-ID". What earlier cycles
 *    gain is appended jointly, with that name as the witness (store/journal.h). So nothing counts
 *    until the folder is renamed, and then all of it does.
 * 3. What is left is tidying, which the next import takes up if this one is interrupted. */
#include "workflow/import/history_import.h"

#include "base/os/probe.h"
#include "base/text.h"
#include "workflow/client/membership.h"
#include "workflow/import/cycle_filling.h"
#include "workflow/review/review.h"
#include "workflow/setup/start.h"

#include <stdio.h>

#define ARRIVAL "importing-"

typedef struct {
    const PastAnswers *answers;
    const CyclePlan *plan;
    Membership *membership;
    const Run *latest;   /* of the cycles that the client had, or NULL */
    const char *staging; /* where new cycles are made */
    const char *arrival; /* where client.json says that they are */
    Arena *arena;
    const Job *job;
} Commit;

static const char *inside(const char *folder, const char *path, Arena *arena) {
    g_autofree char *name = g_path_get_basename(path);
    return arena_take(arena, g_build_filename(folder, name, NULL));
}

static bool fill_new_run(const Commit *commit, const PlannedCycle *cycle, const char *dir) {
    g_autoptr(Run) run = run_open(dir, commit->job->problems);
    g_autoptr(OpenRun) open_run = run ? open_run_new(run, commit->job) : NULL;
    g_autoptr(FolderLock) lock = open_run ? open_run_lock(open_run) : NULL;
    return lock && cycle_fill(open_run, commit->answers, cycle, NULL) &&
           review_settle_failures(open_run);
}

static bool make_cycles(const Commit *commit) {
    History *history = commit->membership->history;
    size_t held = history->cycles.count, made = 0;
    RunHead before = {0};
    size_t after_last_made = SIZE_MAX;
    FOR_EACH (cycle, commit->plan->cycles) {
        if (cycle->run)
            continue;
        size_t position = cycle->position + made++;
        if (position && position != after_last_made)
            before = (RunHead){history->cycles.items[position - 1].dir,
                               history->cycles.items[position - 1].id};
        RunHead head = {cycle->dir, arena_take(commit->arena, g_uuid_string_random()),
                        moment_from(cycle->rows.items[0].at, commit->arena), before.dir, before.id};
        const char *staged = inside(commit->staging, cycle->dir, commit->arena);
        if (!start_past_run(staged, &head, cycle->panel, commit->plan->roster,
                            cycle->position == held ? commit->latest : NULL, commit->job) ||
            !fill_new_run(commit, cycle, staged))
            return false;
        membership_insert(commit->membership, position,
                          inside(commit->arrival, cycle->dir, commit->arena), head.id);
        history->client->runs.items[position].pending = MAYBE_YES;
        before = head;
        after_last_made = position + 1;
    }
    return true;
}

/* Each run stays locked, in `locks`, until the append is known to count or not. */
static bool add_to_held_cycles(const Commit *commit, GPtrArray *locks) {
    FOR_EACH (cycle, commit->plan->cycles) {
        if (!cycle->run)
            continue;
        g_autoptr(OpenRun) open_run = open_run_new(cycle->run, commit->job);
        FolderLock *lock = open_run ? open_run_lock(open_run) : NULL;
        if (!lock)
            return false;
        g_ptr_array_add(locks, lock);
        if (!cycle_fill(open_run, commit->answers, cycle, commit->arrival))
            return false;
    }
    return true;
}

/* Taking a run's lock completes its joint append, or undoes it. */
static bool settle_run(const Run *run, const Job *job) {
    g_autoptr(OpenRun) open_run = run ? open_run_new(run, job) : NULL;
    return open_run && review_settle_failures(open_run);
}

static bool move_cycles_out(Membership *membership, const char *arrival) {
    History *history = membership->history;
    Problems *problems = membership->job->problems;
    for (size_t i = 0; i < history->cycles.count; i++) {
        const char *dir = history->cycles.items[i].dir;
        if (!fs_is_inside(dir, arrival))
            continue;
        g_autofree char *place = fs_free_path(inside(history->client_dir, dir, history->arena), "");
        if (rename(dir, place) != 0)
            return fs_fail(problems, "move", dir);
        membership_confirm(membership, i, place);
    }
    if (!membership_save(membership))
        return false;
    /* Only an empty folder goes, and one that stays does no harm. */
    (void)remove(arrival);
    return true;
}

static bool finish_interrupted(Membership *membership) {
    History *history = membership->history;
    const Job *job = membership->job;
    size_t errors = problems_errors(job->problems);
    TextList folders = probe_list_folders(history->client_dir, history->arena, job->problems);
    FOR_EACH (folder, folders) {
        g_autofree char *name = g_path_get_basename(*folder);
        if (!g_str_has_prefix(name, ARRIVAL) || !g_uuid_string_is_valid(name + strlen(ARRIVAL)))
            continue;
        if (!fs_sync_parent(*folder, job->problems))
            return false;
        FOR_EACH (cycle, history->cycles)
            if (!settle_run(history_open(history, cycle, job->problems), job))
                return false;
        if (!move_cycles_out(membership, *folder))
            return false;
    }
    return problems_errors(job->problems) == errors;
}

static bool commit_to_client(Commit commit) {
    const History *history = commit.membership->history;
    Problems *problems = commit.job->problems;
    g_autofree char *id = g_uuid_string_random();
    commit.arrival = arena_printf(commit.arena, "%s/" ARRIVAL "%s", history->client_dir, id);
    commit.latest =
        history->cycles.count ? history->cycles.items[history->cycles.count - 1].run : NULL;
    g_autoptr(NewFolder) folder = new_folder_begin(commit.arrival, FOLDER_ORDINARY, problems);
    if (!folder)
        return false;
    commit.staging = new_folder_staging(folder);
    g_autoptr(GPtrArray) locks = g_ptr_array_new_with_free_func((GDestroyNotify)folder_unlock);
    bool is_done = make_cycles(&commit) && add_to_held_cycles(&commit, locks) &&
                   membership_save(commit.membership) && new_folder_commit(folder, problems);
    Job to_the_end = job_without_stop(commit.job);
    FOR_EACH (cycle, commit.plan->cycles)
        if (cycle->run && locks->len)
            is_done &= settle_run(cycle->run, &to_the_end);
    return is_done && move_cycles_out(commit.membership, commit.arrival);
}

static bool commit_new_client(Commit commit, const char *dir) {
    Problems *problems = commit.job->problems;
    g_autoptr(NewFolder) folder = new_folder_begin(dir, FOLDER_ORDINARY, problems);
    if (!folder)
        return false;
    commit.staging = commit.arrival = new_folder_staging(folder);
    g_autoptr(Membership) membership = commit.membership = membership_open(
        commit.staging, roster_client(commit.plan->roster)->subject.name, commit.job);
    new_folder_place(folder, CLIENT_MANIFEST);
    return membership && make_cycles(&commit) && membership_save(membership) &&
           new_folder_commit(folder, problems);
}

static bool import_to_new_client(PastAnswers *answers, ImportResult *result, Arena *arena,
                                 const Job *job) {
    g_autoptr(History) none = history_new();
    g_autoptr(CyclePlan) plan = cycle_plan_make(answers, none, result, arena, job);
    if (plan && !plan->cycles.count)
        return problems_add(job->problems, RULE_SHEET_FORMAT, IN_FILE(result->client_dir),
                            "Every row is left out, so there is nothing to make a client of.\n"
                            "See the warnings for why.");
    return plan && (result->dry_run ||
                    commit_new_client((Commit){answers, plan, .arena = arena, .job = job},
                                      result->client_dir));
}

static bool import_to_client(PastAnswers *answers, ImportResult *result, Arena *arena,
                             const Job *job) {
    g_autoptr(Membership) membership = membership_open(result->client_dir, NULL, job);
    if (!membership || !(result->dry_run || finish_interrupted(membership)))
        return false;
    g_autoptr(CyclePlan) plan = cycle_plan_make(answers, membership->history, result, arena, job);
    if (!plan || result->dry_run)
        return plan != NULL;
    /* The import that filed them may have died before the client's folder was durable. */
    if (!plan->cycles.count)
        return fs_sync_parent(result->client_dir, job->problems);
    return commit_to_client((Commit){answers, plan, membership, .arena = arena, .job = job});
}

bool history_import(const ImportRequest *request, ImportResult *result, Arena *arena,
                    const Job *job) {
    const char *dir = request->client_dir;
    *result = (ImportResult){dir, !client_is_at(dir), request->dry_run};
    if (result->is_new_client && !new_folder_check(dir, job->problems))
        return false;
    g_autoptr(PastAnswers) answers = past_answers_read(request, result, arena, job);
    return answers && (result->is_new_client ? import_to_new_client(answers, result, arena, job)
                                             : import_to_client(answers, result, arena, job));
}
