#include "workflow/action/change.h"

#include "store/amendments.h"
#include "workflow/action/journal.h"

bool action_change_check(const Action *action, const Panel *panel, const ObservationSet *attempts,
                         const char *date_field, const Job *job) {
    g_autoptr(Problems) found = problems_new();
    g_autoptr(Arena) arena = arena_new();
    Check check = {found, .arena = arena};
    if (shape_check(&ACTION_SHAPE, action, &check)) {
        action_check(action, panel, &check);
        if (attempts)
            action_check_evidence(action, attempts, &check);
    }
    bool dates_told = false;
    for (size_t i = 0; i < problems_count(found); i++) {
        Problem problem = *problems_get(found, i);
        bool is_of_dates = problem.rule == RULE_ACTION_CHRONOLOGY;
        if (is_of_dates)
            problem.place.field = date_field;
        if (!is_of_dates || !dates_told)
            problems_add(job->problems, problem.rule, problem.place, "%s\n%s", problem.what,
                         problem.remedy);
        dates_told |= is_of_dates;
    }
    return !check.errors;
}

bool action_change_try(const AllActions *all, const ActionCopy *copy,
                       const ActionCorrection *correction) {
    const Run *run = all->runs.items[copy->cycle];
    const Job *job = &(Job){all->job->problems, .threads = 1};
    Amendment amendment = action_correction_write(correction, all->arena);
    g_autoptr(RecordInput) lines = amendments_preview(run, &amendment, job);
    g_autoptr(ActionLog) log = action_log_new();
    return action_journal_read(log, lines, run->panel, NULL, job);
}

bool action_change_commit(const AllActions *all, const ActionCopy *copy,
                          const ActionCorrection *correction) {
    const Run *run = all->runs.items[copy->cycle];
    const Job *job = &(Job){all->job->problems, .threads = 1};
    Amendment amendment = action_correction_write(correction, all->arena);
    g_autoptr(FolderLock) lock = folder_lock_exclusive(run->dir, job->problems);
    return lock && amendments_finish(run, job) &&
           amendments_commit(run, (Amendments){&amendment, 1}, NULL, job);
}

bool action_change_missed(const ActionState *state, const ActionCopy *copy,
                          ActionCorrection *correction) {
    if (action_equal(copy->line, &copy->corrected))
        return false;
    *correction = state->corrections.items[state->corrections.count - 1];
    correction->old = copy->line;
    correction->corrected = &copy->corrected;
    return true;
}
