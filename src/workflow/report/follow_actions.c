#include "workflow/report/follow_actions.h"

#include "workflow/action/all_actions.h"

typedef struct {
    const Periods *periods;
    const AllActions *all;
    ActionList actions; /* one for each state, in the periods' arena */
    /* The two periods that were last paired. */
    const LoadedPeriod *paired[PERIODS];
    QuestionPairs question_pairs;
} Following;

static ActionMovement follow(Following *following, const Action *action) {
    const Periods *periods = following->periods;
    PeriodEntry *baseline = periods_find_holder(periods, action->before_ids);
    PeriodEntry *retest = periods_find_holder(periods, action->retest_ids);
    if (!baseline || !action->implemented_at.text)
        return (ActionMovement){action, .lacks_baseline = !baseline};
    const LoadedPeriod *before = periods_load(periods, baseline);
    const LoadedPeriod *after = periods_load(periods, retest ? retest : periods_back(periods, 0));
    g_autoptr(Problems) ignored = problems_new();
    if (!before || !after || !periods_check_panels(periods, before, after, ignored))
        return (ActionMovement){action};
    if (following->paired[BEFORE] != before || following->paired[AFTER] != after) {
        following->paired[BEFORE] = before;
        following->paired[AFTER] = after;
        following->question_pairs = question_pairs_of(
            (const ObservationSet *const[]){before->attempts, after->attempts}, periods->arena);
    }
    ActionMovement movement = action_movement_of(action, following->question_pairs,
                                                 observation_set_panel(after->attempts),
                                                 following->actions, periods->arena);
    movement.retested_later =
        action->retest_ids.count && !retest && history_after(following->all->history);
    return movement;
}

/* Whether the cycle before closed it once its own answers were all in. */
static bool closed_between(const Following *following, const ActionState *state) {
    const Periods *periods = following->periods;
    const PeriodEntry *earlier = periods->list.count > 1 ? periods_back(periods, 1) : NULL;
    const Run *closer = following->all->runs.items[state->copies.items[state->leading].cycle];
    if (!earlier || !earlier->run || !earlier->loaded || strcmp(earlier->run->id, closer->id) != 0)
        return false;
    const ObservationEntry *last = period_of(earlier->loaded->attempts).last;
    return !last || state->action.decision->decided_at.at >= last->observed_at;
}

static bool was_alive(const Following *following, const ActionState *state) {
    size_t position = following->all->position;
    if (state->copies.items[0].cycle > position)
        return false;
    if (!state->action.decision || state->copies.items[state->leading].cycle >= position)
        return true;
    const PeriodEntry *retest = periods_find_holder(following->periods, state->action.retest_ids);
    return retest ? retest == periods_back(following->periods, 0)
                  : closed_between(following, state);
}

static bool has_rule(const Problems *problems, Rule rule) {
    for (size_t i = 0; i < problems_count(problems); i++)
        if (problems_get(problems, i)->rule == rule)
            return true;
    return false;
}

/* A report that has told of a cycle left out does not tell of that cycle's actions too. */
static AllActions *read_actions(const Run *run, const Run *compared, const Job *job) {
    g_autoptr(Problems) found = problems_new();
    AllActions *all = all_actions_read(run, compared, &(Job){found});
    if (!all || !has_rule(job->problems, RULE_CYCLE_LEFT_OUT))
        problems_copy(job->problems, found);
    if (all)
        all->job = job;
    return all;
}

bool follow_actions(const Periods *periods, Results *results) {
    const Run *last = periods_back(periods, 0)->run, *first = periods->list.items[0].run;
    if (!last && !first)
        return true;
    g_autoptr(AllActions) all = read_actions(last ? last : first, first, periods->job);
    if (!all)
        return false;
    Arena *arena = periods->arena;
    Following following = {periods, all};
    FOR_EACH (state, all->states)
        *LIST_ADD(arena, following.actions) = shape_copy(&ACTION_SHAPE, &state->action, arena);
    size_t errors = problems_errors(periods->job->problems);
    FOR_EACH (state, all->states) {
        if (!was_alive(&following, state))
            continue;
        ActionMovement movement =
            follow(&following, following.actions.items[state - all->states.items]);
        movement.ref = arena_strdup(arena, state->ref);
        *LIST_ADD(arena, results->action_movements) = movement;
        action_warn_of_future(&state->action, state->ref, periods->job);
    }
    return problems_errors(periods->job->problems) == errors;
}
