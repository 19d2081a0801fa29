#include "workflow/action/amend.h"

#include "base/text.h"
#include "workflow/action/evidence.h"
#include "workflow/action/steps.h"

typedef struct {
    const AllActions *all;
    const ActionState *state;
    ObservationSet *attempts; /* NULL unless a date changes */
    ActionCorrection correction;
    TextList restored; /* retests that an earlier correction took off, and that count again */
} Amending;

static bool has_reached(bool reached, bool given, const char *field, const char *step,
                        const AllActions *all) {
    return reached || !given ||
           problems_add(all->job->problems, RULE_ACTION_LIFECYCLE, AT_FIELD(field),
                        "The action has no " NAME_FIELD(
                            "%s") " to correct yet.\n"
                                  "Record that step with " NAME_OPERATION("%s") ".",
                        field, step);
}

static bool fill_in(Action *action, const ActionAmendment *given, const AllActions *all) {
    bool is_live = action->implemented_at.text != NULL, is_decided = action->decision != NULL;
    if (!has_reached(is_live, given->live_since.text, "liveSince", "action.implement", all) ||
        !has_reached(is_live, given->patch_refs.count, "patches", "action.implement", all) ||
        !has_reached(is_decided, given->decided_at.text, "decidedAt", "action.close", all) ||
        !has_reached(is_decided, given->note, "note", "action.close", all))
        return false;
    action->url = given->url ? given->url : action->url;
    action->proposed_change = given->change ? given->change : action->proposed_change;
    action->created_at = given->planned_at.text ? given->planned_at : action->created_at;
    action->implemented_at = given->live_since.text ? given->live_since : action->implemented_at;
    if (given->patch_refs.count)
        action->patch_refs = text_list_distinct(given->patch_refs, all->arena);
    if (is_decided) {
        Decision old = *action->decision;
        action->decision = ARENA_NEW(all->arena, Decision, 1);
        *action->decision = (Decision){old.outcome, given->note ? given->note : old.note,
                                       given->decided_at.text ? given->decided_at : old.decided_at};
    }
    return true;
}

static TextList changed_dates(const Action *old, const Action *action, Arena *arena) {
    TextList fields = {0};
    if (old->created_at.at != action->created_at.at)
        *LIST_ADD(arena, fields) = "plannedAt";
    if (old->implemented_at.at != action->implemented_at.at)
        *LIST_ADD(arena, fields) = "liveSince";
    if (old->decision && old->decision->decided_at.at != action->decision->decided_at.at)
        *LIST_ADD(arena, fields) = "decidedAt";
    return fields;
}

static Action without_early_retests(const Amending *amending, const Action *action) {
    TextList early = {0};
    FOR_EACH (id, action->retest_ids) {
        const ObservationEntry *attempt =
            amending->attempts ? observation_set_find(amending->attempts, *id) : NULL;
        if (attempt && attempt->observed_at <= action->implemented_at.at)
            *LIST_ADD(amending->all->arena, early) = *id;
    }
    return action_without_retests(action, early, amending->all->arena);
}

static TextList retests_taken_off(const ActionState *state, Arena *arena) {
    TextList ids = {0};
    FOR_EACH (made, state->corrections)
        ids = text_list_union(
            ids, text_list_without(made->old->retest_ids, made->corrected->retest_ids, arena),
            arena);
    return text_list_without(ids, state->action.retest_ids, arena);
}

static void restore_retests(Amending *amending, TextList taken_off, Action *action) {
    Arena *arena = amending->all->arena;
    FOR_EACH (id, taken_off) {
        const ObservationEntry *attempt = observation_set_find(amending->attempts, *id);
        if (attempt && attempt->observed_at > action->implemented_at.at &&
            (!action->decision || attempt->observed_at <= action->decision->decided_at.at))
            *LIST_ADD(arena, amending->restored) = *id;
    }
    if (action->retest_ids.count)
        action->retest_ids = text_list_union(action->retest_ids, amending->restored, arena);
}

static bool keeps_its_basis(const Action *action, const Job *job) {
    return !action->decision || action->retest_ids.count ||
           action->decision->outcome == DECIDED_ABANDONED ||
           problems_add(
               job->problems, RULE_ACTION_CHRONOLOGY, AT_FIELD("liveSince"),
               "Every retest that the decision rests on is from before %s.\nCheck the "
               "date. If it is right, say so in the decision's note, and plan a new action.",
               action->implemented_at.text);
}

static bool settle_dates(Amending *amending, const Run *run, TextList journals, Action *action) {
    const AllActions *all = amending->all;
    const Panel *panel = all_actions_panel(all, amending->state);
    TextList dates = changed_dates(&amending->state->action, action, all->arena);
    if (dates.count) {
        TextList taken_off = retests_taken_off(amending->state, all->arena);
        TextList ids =
            text_list_union(action_named_observations(action, all->arena), taken_off, all->arena);
        FOR_EACH (copy, amending->state->copies)
            ids = text_list_union(ids, copy->corrected.retest_ids, all->arena);
        amending->attempts =
            action_evidence_load_for((EvidenceSources){run, panel, journals}, ids, all->job);
        if (!amending->attempts)
            return false;
        restore_retests(amending, taken_off, action);
    }
    *action = without_early_retests(amending, action);
    return keeps_its_basis(action, all->job) &&
           action_change_check(action, panel, amending->attempts,
                               dates.count == 1 ? dates.items[0] : NULL, all->job);
}

/* Corrections are made in the order of their times, whatever two computers' clocks say. */
static Moment next_time(const ActionState *state, const AllActions *all) {
    ActionCorrections made = state->corrections;
    Micros earliest = made.count ? made.items[made.count - 1].at.at + 1000 : INT64_MIN;
    return moment_from(MAX(all->job->now, earliest), all->arena);
}

/* False when the copy needs none. */
static bool correction_for(const Amending *amending, const ActionCopy *copy,
                           ActionCorrection *correction) {
    Action *line = ARENA_NEW(amending->all->arena, Action, 1);
    *line = action_correction_apply(&amending->correction, &copy->corrected, amending->all->arena);
    *line = without_early_retests(amending, line);
    if (action_equal(line, &copy->corrected))
        return action_change_missed(amending->state, copy, correction);
    *correction = amending->correction;
    correction->old = copy->line;
    correction->corrected = line;
    return true;
}

/* The leading copy goes first: it has every member, so its amendment holds the whole correction. */
static bool for_each_copy(const Amending *amending, size_t *count,
                          bool (*work)(const AllActions *, const ActionCopy *,
                                       const ActionCorrection *)) {
    const ActionState *state = amending->state;
    for (size_t i = 0; i < state->copies.count; i++) {
        const ActionCopy *copy = &state->copies.items[(state->leading + i) % state->copies.count];
        ActionCorrection correction;
        if (!correction_for(amending, copy, &correction))
            continue;
        if (!work(amending->all, copy, &correction))
            return false;
        ++*count;
    }
    return true;
}

static bool write_everywhere(const Amending *amending) {
    Problems *problems = amending->all->job->problems;
    size_t needed = 0, written = 0;
    if (!for_each_copy(amending, &needed, action_change_try))
        return false;
    if (!needed)
        return problems_add(problems, RULE_ACTION_LIFECYCLE, NOWHERE,
                            "This would change nothing in the action %s.\n"
                            "Give the page, text, date, reference or note as it should be.",
                            QUOTE(amending->state->ref));
    if (!for_each_copy(amending, &written, action_change_commit) && written)
        problems_add(problems, RULE_ACTION_LEFT, NOWHERE,
                     "The correction is recorded and holds in every cycle, but not every cycle's "
                     "journal has it yet.\nMake it again to finish.");
    return written == needed;
}

static void warn_of_dropped(const Action *old, const ChangedAction *changed, const Job *job) {
    size_t before = old->retest_ids.count, after = changed->action.retest_ids.count;
    if (after < before)
        problems_add(job->problems, RULE_ACTION_LEFT, NOWHERE,
                     "The retest loses %s from before the change went live.\n"
                     "If the date is a slip, correct it again with " NAME_OPERATION_ON(
                         "action.amend", "%s") ", which puts them back.",
                     COUNTED(before - after, "observation"), changed->ref);
}

bool action_amend(const Run *run, const ActionAmendment *amendment, ChangedAction *changed,
                  Arena *arena, const Job *job) {
    g_autoptr(AllActions) all = all_actions_lock(run, job);
    const ActionState *state = all ? all_actions_find(all, amendment->id) : NULL;
    if (!state)
        return false;
    Action action = state->action;
    Amending amending = {all, state,
                         .correction = {&state->action, &action, next_time(state, all),
                                        amendment->by, amendment->reason}};
    bool done = fill_in(&action, amendment, all) &&
                settle_dates(&amending, run, amendment->journals, &action) &&
                write_everywhere(&amending);
    observation_set_free(amending.attempts);
    if (!done)
        return false;
    *changed = (ChangedAction){*(Action *)shape_copy(&ACTION_SHAPE, &action, arena),
                               arena_strdup(arena, state->ref)};
    warn_of_dropped(&state->action, changed, job);
    if (action.status != ACTION_IMPLEMENTED || !amending.restored.count) {
        action_warn_of_future(&action, state->ref, job);
        return true;
    }
    /* No line has a retest left to add them to, so they come back as a step, which locks anew. */
    ActionStep retest = {ACTION_RETESTED, changed->ref, .journals = amendment->journals};
    FOR_EACH (id, amending.restored)
        *LIST_ADD(arena, retest.observation_ids) = arena_strdup(arena, *id);
    g_clear_pointer(&all, all_actions_free);
    return action_take_step(run, &retest, changed, arena, job);
}
