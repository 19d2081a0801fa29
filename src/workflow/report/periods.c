#include "workflow/report/periods.h"

#include "base/text.h"
#include "workflow/run/actions.h"

Periods *periods_new(bool pairs_unchanged, const Job *job) {
    return g_memdup2(&(Periods){{0}, pairs_unchanged, job, arena_new()}, sizeof(Periods));
}

void periods_free(Periods *periods) {
    if (!periods)
        return;
    FOR_EACH (period, periods->list)
        loaded_period_free(*period);
    arena_free(periods->arena);
    g_free(periods);
}

bool periods_add(Periods *periods, LoadedPeriod *period) {
    if (period)
        *LIST_ADD(periods->arena, periods->list) = period;
    return period != NULL;
}

static bool holds_run(const Periods *periods, const char *dir) {
    g_autofree char *real = fs_real_path(dir);
    FOR_EACH (period, periods->list) {
        g_autofree char *held =
            (*period)->open_run ? fs_real_path((*period)->open_run->run->dir) : NULL;
        if (text_equal(real, held))
            return true;
    }
    return false;
}

/* Its faults, but for the machine's, become one warning, and the problems that it meets later are
 * the job's. */
static LoadedPeriod *open_earlier(const Periods *periods, const char *dir, Basis basis) {
    g_autoptr(Problems) unheard = problems_new();
    Job *job = ARENA_NEW(periods->arena, Job, 1);
    *job = *periods->job;
    job->problems = unheard;
    LoadedPeriod *period = loaded_period_of_dir(dir, basis, job);
    job->problems = periods->job->problems;
    if (!problems_pass_failures(job->problems, unheard))
        return period;
    for (size_t i = 0; !period && i < problems_count(unheard); i++) {
        const Problem *problem = problems_get(unheard, i);
        if (rule_gravity(problem->rule) == GRAVITY_WARNING)
            continue;
        problems_add(job->problems, RULE_CYCLE_LEFT_OUT, IN_FILE(dir),
                     "This earlier cycle is left out. %s\n%s", problem->what, problem->remedy);
        break;
    }
    return period;
}

bool periods_add_earlier(Periods *periods, Basis basis) {
    size_t errors = problems_errors(periods->job->problems);
    while (periods->list.count < PERIODS_CYCLES_MAX) {
        const OpenRun *open_run = periods->list.items[0]->open_run;
        const char *dir = open_run ? open_run->run->previous : NULL;
        LoadedPeriod *period =
            dir && !holds_run(periods, dir) ? open_earlier(periods, dir, basis) : NULL;
        if (!periods_add(periods, period))
            break;
        for (size_t i = periods->list.count - 1; i > 0; i--)
            periods->list.items[i] = periods->list.items[i - 1];
        periods->list.items[0] = period;
    }
    return problems_errors(periods->job->problems) == errors;
}

static int compare_periods(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    Micros a = open_run_began((*(LoadedPeriod *const *)left)->open_run),
           b = open_run_began((*(LoadedPeriod *const *)right)->open_run);
    return ORDER(a, b);
}

bool periods_add_runs(Periods *periods, TextList dirs, Basis basis) {
    FOR_EACH (dir, dirs)
        if (!holds_run(periods, *dir) &&
            !periods_add(periods, loaded_period_of_dir(*dir, basis, periods->job)))
            return false;
    g_qsort_with_data(periods->list.items, (int)periods->list.count, sizeof(LoadedPeriod *),
                      compare_periods, NULL);
    return true;
}

bool periods_check_panels(const Periods *periods, const LoadedPeriod *before,
                          const LoadedPeriod *after, Problems *problems) {
    const Panel *earlier = observation_set_panel(before->attempts),
                *later = observation_set_panel(after->attempts);
    if (!panel_is_child(later, earlier))
        return panel_check_same(later, earlier, before->name, problems);
    return periods->pairs_unchanged ||
           problems_add(problems, RULE_PANEL_CONFLICT, IN_FILE(before->name),
                        "This panel is %s, and the later period is on its next version, %s.\nTo "
                        "compare the questions that did not change, add --pair-unchanged.",
                        QUOTE(earlier->version), QUOTE(later->version));
}

/* An open action is carried into each next run, and may go further in either. */
static void add_action(ActionList *actions, const Action *action, Arena *arena) {
    FOR_EACH (known, *actions) {
        if (text_equal((*known)->id, action->id) &&
            (*known)->created_at.at == action->created_at.at) {
            if ((*known)->status <= action->status)
                *known = shape_copy(&ACTION_SHAPE, action, arena);
            return;
        }
    }
    *LIST_ADD(arena, *actions) = shape_copy(&ACTION_SHAPE, action, arena);
}

static bool load_actions(const Periods *periods, ActionList *actions) {
    FOR_EACH (period, periods->list) {
        const OpenRun *open_run = (*period)->open_run;
        g_autoptr(ActionLog) log = open_run ? actions_load(run_path(open_run->run, RUN_ACTIONS),
                                                           open_run->panel, NULL, periods->job)
                                            : action_log_new();
        if (!log)
            return false;
        for (size_t i = 0; i < action_log_count(log); i++)
            add_action(actions, action_log_get(log, i), periods->arena);
    }
    return true;
}

/* The latest period that holds any of the observations, or NULL. */
static const LoadedPeriod *find_holder(const Periods *periods, TextList ids) {
    for (size_t i = periods->list.count; i-- > 0;)
        FOR_EACH (id, ids)
            if (observation_set_find(periods->list.items[i]->attempts, *id))
                return periods->list.items[i];
    return NULL;
}

/* The meetings of the two periods that were last asked for. */
typedef struct {
    const LoadedPeriod *periods[PERIODS];
    QuestionPairs question_pairs;
} Met;

static ActionMovement follow_action(const Periods *periods, const Action *action, ActionList all,
                                    Met *met) {
    const LoadedPeriod *before = find_holder(periods, action->before_ids);
    const LoadedPeriod *after = find_holder(periods, action->retest_ids);
    after = after ? after : periods->list.items[periods->list.count - 1];
    g_autoptr(Problems) unheard = problems_new();
    if (!before || !action->implemented_at.text ||
        !periods_check_panels(periods, before, after, unheard))
        return (ActionMovement){action, .lacks_baseline = !before};
    if (met->periods[BEFORE] != before || met->periods[AFTER] != after)
        *met = (Met){
            {before, after},
            question_pairs_of((const ObservationSet *const[]){before->attempts, after->attempts},
                              periods->arena)};
    return action_movement_of(action, met->question_pairs, all, periods->arena);
}

bool periods_follow_actions(const Periods *periods, Results *results) {
    ActionList actions = {0};
    if (!load_actions(periods, &actions))
        return false;
    size_t last = periods->list.count - 1;
    Period previous = last ? period_of(periods->list.items[last - 1]->attempts) : (Period){0};
    Met met = {0};
    FOR_EACH (action, actions) {
        const Decision *decision = (*action)->decision;
        const LoadedPeriod *retested_in = find_holder(periods, (*action)->retest_ids);
        bool is_past = decision && (retested_in ? retested_in != periods->list.items[last]
                                                : previous.last && decision->decided_at.at <
                                                                       previous.last->observed_at);
        if (!is_past)
            *LIST_ADD(periods->arena, results->action_movements) =
                follow_action(periods, *action, actions, &met);
    }
    return true;
}
