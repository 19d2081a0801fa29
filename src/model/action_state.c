#include "model/action_state.h"

#include "base/text.h"

/* All that goes by one id. */
typedef struct {
    ActionCorrections corrections;
    LIST_OF(size_t) states; /* positions */
} SameId;

static SameId *same_id(GHashTable *by_id, const char *id, Arena *arena) {
    SameId *group = g_hash_table_lookup(by_id, id);
    if (!group) {
        group = ARENA_NEW(arena, SameId, 1);
        g_hash_table_insert(by_id, (char *)id, group);
    }
    return group;
}

static int compare_times(const void *a, const void *b, void *unused G_GNUC_UNUSED) {
    return ORDER(((const ActionCorrection *)a)->at.at, ((const ActionCorrection *)b)->at.at);
}

/* Retests that a later "live since" ruled out count again once that date is moved back. */
static bool is_moved_back(ActionCorrections all, const ActionCorrection *correction) {
    for (const ActionCorrection *later = all.items + all.count - 1; later > correction; later--)
        if (later->old->implemented_at.at != later->corrected->implemented_at.at)
            return later->corrected->implemented_at.at < correction->corrected->implemented_at.at;
    return false;
}

/* The corrections of the line's action, which may since have been given another planning date. */
static ActionCorrections corrections_of(const Action *line, ActionCorrections all, Arena *arena) {
    Action known = *line;
    for (size_t i = all.count; i-- > 0;)
        if (action_is_same(&known, all.items[i].corrected))
            known.created_at = all.items[i].old->created_at;
    ActionCorrections own = {0};
    FOR_EACH (correction, all) {
        if (!action_correction_concerns(correction, &known))
            continue;
        known.created_at = correction->corrected->created_at;
        *LIST_ADD(arena, own) = *correction;
    }
    return own;
}

static Action correct(const Action *line, ActionCorrections corrections, Arena *arena) {
    Action action = *line;
    FOR_EACH (correction, corrections) {
        Action corrected = *correction->corrected;
        /* Retests that it put back are not added here, as a later date may have ruled them out. */
        TextList held = correction->old->retest_ids;
        TextList dropped = text_list_without(held, corrected.retest_ids, arena);
        corrected.retest_ids =
            is_moved_back(corrections, correction) ? held : text_list_without(held, dropped, arena);
        action = action_correction_apply(&(ActionCorrection){correction->old, &corrected}, &action,
                                         arena);
    }
    return action;
}

Action action_state_correct(const ActionState *state, const Action *line, Arena *arena) {
    return correct(line, state->corrections, arena);
}

static void add_copy(ActionStates *states, SameId *group, ActionCopy copy, Arena *arena) {
    ActionCorrections corrections = corrections_of(copy.line, group->corrections, arena);
    copy.corrected = correct(copy.line, corrections, arena);
    FOR_EACH (position, group->states) {
        ActionState *state = &states->items[*position];
        if (action_is_same(&state->copies.items[0].corrected, &copy.corrected)) {
            *LIST_ADD(arena, state->copies) = copy;
            return;
        }
    }
    *LIST_ADD(arena, group->states) = states->count;
    ActionState *state = LIST_ADD(arena, *states);
    *state = (ActionState){copy.line->id, .corrections = corrections};
    *LIST_ADD(arena, state->copies) = copy;
}

static bool is_overruled(const Action *copy, const Action *action, Arena *arena) {
    Action caught_up = *copy;
    caught_up.status = action->status;
    caught_up.patch_refs = action->patch_refs;
    caught_up.retest_ids = text_list_union(action->retest_ids, copy->retest_ids, arena);
    if (!copy->implemented_at.text)
        caught_up.implemented_at = action->implemented_at;
    if (!copy->decision)
        caught_up.decision = action->decision;
    return !action_equal(&caught_up, action);
}

static void merge_copies(ActionState *state, Arena *arena) {
    const ActionCopy *copies = state->copies.items;
    for (size_t i = 0; i < state->copies.count; i++)
        if (copies[i].corrected.status >= copies[state->leading].corrected.status)
            state->leading = i;
    Action *action = &state->action;
    *action = copies[state->leading].corrected;
    FOR_EACH (copy, state->copies) {
        const Action *other = &copy->corrected;
        if (action->patch_refs.count && state->copies.count > 1)
            action->patch_refs = text_list_union(action->patch_refs, other->patch_refs, arena);
        if (action->status == ACTION_RETESTED &&
            other->implemented_at.at == action->implemented_at.at)
            action->retest_ids = text_list_union(action->retest_ids, other->retest_ids, arena);
    }
    FOR_EACH (copy, state->copies)
        copy->overruled = is_overruled(&copy->corrected, action, arena);
}

/* Two cycles in different places may have the same name, and then a number follows it. */
static void name_apart(ActionStates states, const SameId *group, Arena *arena) {
    TextList taken = {0};
    FOR_EACH (position, group->states) {
        ActionState *state = &states.items[*position];
        const char *ref =
            arena_printf(arena, "%s@%s", state->action.id, state->copies.items[0].cycle_name);
        state->ref =
            text_list_has(taken, ref) ? arena_printf(arena, "%s.%zu", ref, taken.count + 1) : ref;
        *LIST_ADD(arena, taken) = ref;
    }
}

ActionStates action_states_of(ActionCopies copies, ActionCorrections corrections, Arena *arena) {
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_qsort_with_data(corrections.items, (int)corrections.count, sizeof *corrections.items,
                      compare_times, NULL);
    FOR_EACH (correction, corrections) {
        SameId *group = same_id(by_id, correction->old->id, arena);
        *LIST_ADD(arena, group->corrections) = *correction;
    }
    ActionStates states = {0};
    FOR_EACH (copy, copies)
        add_copy(&states, same_id(by_id, copy->line->id, arena), *copy, arena);
    FOR_EACH (state, states)
        merge_copies(state, arena);
    FOR_EACH (state, states) {
        const SameId *group = same_id(by_id, state->action.id, arena);
        if (group->states.count > 1 && state == &states.items[group->states.items[0]])
            name_apart(states, group, arena);
    }
    return states;
}

const ActionCopy *action_state_copy_in(const ActionState *state, size_t cycle) {
    FOR_EACH (copy, state->copies)
        if (copy->cycle == cycle)
            return copy;
    return NULL;
}
