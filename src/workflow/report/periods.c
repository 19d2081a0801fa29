#include "workflow/report/periods.h"

#include "base/text.h"

Periods *periods_new(Basis basis, bool pairs_unchanged, const Job *job) {
    return g_memdup2(&(Periods){.basis = basis, pairs_unchanged, job, arena_new()},
                     sizeof(Periods));
}

void periods_free(Periods *periods) {
    if (!periods)
        return;
    FOR_EACH (entry, periods->list)
        loaded_period_free(entry->loaded);
    history_free(periods->history);
    arena_free(periods->arena);
    g_free(periods);
}

bool periods_add(Periods *periods, LoadedPeriod *period) {
    if (period)
        *LIST_ADD(periods->arena, periods->list) =
            (PeriodEntry){period->open_run ? period->open_run->run : NULL, period};
    return period != NULL;
}

PeriodEntry *periods_back(const Periods *periods, size_t steps) {
    return &periods->list.items[periods->list.count - 1 - steps];
}

/* Loads a cycle, or only takes its cache. What that meets goes to `found`, and what the period
 * meets later goes to the job. */
static bool read_cycle(const Periods *periods, PeriodEntry *entry, bool loads, Problems *found) {
    Job *job = ARENA_NEW(periods->arena, Job, 1);
    *job = *periods->job;
    job->problems = found;
    if (loads)
        entry->loaded = loaded_period_on_panel(entry->run, entry->run->panel, periods->basis, job);
    else
        entry->cached = cycle_cache_get(entry->run, periods->basis, periods->arena, job);
    job->problems = periods->job->problems;
    return loads ? entry->loaded != NULL : entry->cached != NULL;
}

/* A cycle's warnings belong to its own report. Told here, they would come and go with its cache. */
static bool read_needed_cycle(const Periods *periods, PeriodEntry *entry, bool loads) {
    g_autoptr(Problems) found = problems_new();
    if (read_cycle(periods, entry, loads, found))
        return true;
    problems_copy(periods->job->problems, found);
    return false;
}

const LoadedPeriod *periods_load(const Periods *periods, PeriodEntry *entry) {
    return entry->loaded || read_needed_cycle(periods, entry, true) ? entry->loaded : NULL;
}

/* Its faults, but for the machine's, become one warning. */
static void report_left_out(const Cycle *cycle, const Problems *found, Problems *problems) {
    if (!problems_pass_failures(problems, found))
        return;
    for (size_t i = 0; i < problems_count(found); i++) {
        const Problem *problem = problems_get(found, i);
        if (rule_gravity(problem->rule) == GRAVITY_WARNING)
            continue;
        problems_add(problems, RULE_CYCLE_LEFT_OUT, IN_FILE(cycle->dir),
                     "This earlier cycle is left out. %s\n%s", problem->what, problem->remedy);
        return;
    }
}

bool periods_add_earlier(Periods *periods, bool loads_previous) {
    const Job *job = periods->job;
    size_t errors = problems_errors(job->problems);
    PeriodEntry own = periods->list.items[0];
    if (!own.run)
        return true;
    History *history = periods->history = history_of_run(own.run, job);
    periods->list.count = 0;
    bool unread = false;
    for (size_t i = 0; i < history->position && problems_errors(job->problems) == errors; i++) {
        g_autoptr(Problems) found = problems_new();
        Cycle *cycle = &history->cycles.items[i];
        if (cycle->archived)
            continue;
        PeriodEntry entry = {history_open(history, cycle, found), .follows_unread = unread};
        bool loads = loads_previous && cycle == history_before(history);
        unread = !entry.run || !read_cycle(periods, &entry, loads, found);
        if (unread)
            report_left_out(cycle, found, job->problems);
        else
            *LIST_ADD(periods->arena, periods->list) = entry;
    }
    own.follows_unread = unread;
    *LIST_ADD(periods->arena, periods->list) = own;
    return problems_errors(job->problems) == errors;
}

static Micros began(const PeriodEntry *entry) {
    return entry->cached ? entry->cached->began : open_run_began(entry->loaded->open_run);
}

static int compare_beginnings(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    Micros a = began(left), b = began(right);
    return ORDER(a, b);
}

/* By their first attempts: a run that was made later may hold earlier answers. */
static void sort_by_beginning(Periods *periods) {
    g_qsort_with_data(periods->list.items, (int)periods->list.count, sizeof(PeriodEntry),
                      compare_beginnings, NULL);
}

bool periods_add_runs(Periods *periods, TextList dirs) {
    periods->history = history_of_dirs(dirs, periods->job);
    if (!periods->history)
        return false;
    FOR_EACH (cycle, periods->history->cycles) {
        PeriodEntry entry = {cycle->run};
        if (!read_needed_cycle(periods, &entry, false))
            return false;
        *LIST_ADD(periods->arena, periods->list) = entry;
    }
    sort_by_beginning(periods);
    return periods_load(periods, periods_back(periods, 0)) != NULL;
}

bool periods_load_runs(Periods *periods, TextList dirs) {
    const Job *job = periods->job;
    periods->history = history_of_dirs(dirs, job);
    if (!periods->history)
        return false;
    const Panel *panel = periods->history->cycles.items[0].run->panel;
    FOR_EACH (cycle, periods->history->cycles) {
        const Run *run = cycle->run;
        if (!panel_check_same(panel, run->panel, run_path(run, RUN_PANEL), job->problems) ||
            !periods_add(periods, loaded_period_on_panel(run, panel, periods->basis, job)))
            return false;
    }
    sort_by_beginning(periods);
    return true;
}

PeriodEntry *periods_find_holder(const Periods *periods, TextList observation_ids) {
    for (size_t steps = 0; steps < periods->list.count; steps++) {
        PeriodEntry *entry = periods_back(periods, steps);
        FOR_EACH (id, observation_ids)
            if (entry->loaded ? observation_set_find(entry->loaded->attempts, *id) != NULL
                              : cached_cycle_holds(entry->cached, *id))
                return entry;
    }
    return NULL;
}

bool periods_check_panels(const Periods *periods, const LoadedPeriod *before,
                          const LoadedPeriod *after, Problems *problems) {
    const Panel *earlier = observation_set_panel(before->attempts),
                *later = observation_set_panel(after->attempts);
    if (!panel_is_child(later, earlier))
        return panel_check_same(later, earlier, before->name, problems);
    return periods->pairs_unchanged ||
           problems_add(
               problems, RULE_PANEL_CONFLICT, IN_FILE(before->name),
               "This panel is %s, and the later period is on its next version, %s.\nTo "
               "compare the questions that did not change, add " NAME_FIELD("pairUnchanged") ".",
               QUOTE(earlier->version), QUOTE(later->version));
}
