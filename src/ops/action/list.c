#include "ops/action/action.h"

static const Member CORRECTION_MEMBERS[] = {
    MEMBER(ListedCorrection, at, "amendedAt", &TIME_SHAPE, "the time of the correction"),
    MEMBER(ListedCorrection, by, "amendedBy", &TEXT_SHAPE, "who made it"),
    MEMBER(ListedCorrection, reason, "reason", &TEXT_SHAPE, "why"),
    MEMBER(ListedCorrection, old, "old", &ACTION_SHAPE, "the action before it"),
    MEMBER(ListedCorrection, corrected, "new", &ACTION_SHAPE, "the action after it"),
};
static const Shape CORRECTION = {OBJECT_OF(ListedCorrection, CORRECTION_MEMBERS)};
static const Shape CORRECTIONS = {SHAPE_LIST, .items = &CORRECTION};

static const Member COPY_MEMBERS[] = {
    MEMBER(OverruledCopy, cycle, "cycle", &TEXT_SHAPE, "the cycle that has it"),
    MEMBER(OverruledCopy, action, "action", &ACTION_SHAPE, "the action as that cycle has it"),
};
static const Shape COPY = {OBJECT_OF(OverruledCopy, COPY_MEMBERS)};
static const Shape COPIES = {SHAPE_LIST, .items = &COPY};

static const Member DETAIL_MEMBERS[] = {
    MEMBER(ActionDetails, ref, "ref", &TEXT_SHAPE, "the id to call it by, from any cycle"),
    MEMBER(ActionDetails, cycle, "cycle", &TEXT_SHAPE, "the first cycle that has it"),
    MEMBER(ActionDetails, corrections, "corrections", &CORRECTIONS,
           "its corrections, oldest first"),
    MEMBER(ActionDetails, overruled, "overruled", &COPIES, "the copies that say something else"),
};
static const Shape DETAIL = {OBJECT_OF(ActionDetails, DETAIL_MEMBERS)};
static const Shape DETAILS = {SHAPE_LIST, .items = &DETAIL};
static const Shape ACTIONS = {SHAPE_LIST, .items = &ACTION_SHAPE};

static const Member MEMBERS[] = {
    MEMBER(ActionListResult, actions, "actions", &ACTIONS, "each action as it now stands"),
    MEMBER(ActionListResult, details, "details", &DETAILS, "more of each, in the same order"),
};
static const Shape RESULT = {OBJECT_OF(ActionListResult, MEMBERS)};

static ActionDetails details_of(const ActionState *state, Arena *arena) {
    ActionDetails details = {state->ref, state->copies.items[0].cycle_name};
    LIST_SET_EMPTY(arena, details.corrections);
    LIST_SET_EMPTY(arena, details.overruled);
    /* Each cycle's amendment of one correction has the same time, and the latest cycle's is last.
     */
    FOR_EACH (made, state->corrections)
        if (made == state->corrections.items + state->corrections.count - 1 ||
            made[1].at.at != made->at.at)
            *LIST_ADD(arena, details.corrections) =
                (ListedCorrection){made->at, made->by, made->reason, *made->old, *made->corrected};
    FOR_EACH (copy, state->copies)
        if (copy->overruled)
            *LIST_ADD(arena, details.overruled) =
                (OverruledCopy){copy->cycle_name, copy->corrected};
    return details;
}

static bool run(OpCall *call, G_GNUC_UNUSED const void *input, void *value) {
    ActionListResult *result = value;
    AllActions *all = OP_OWN(call, all_actions_read(call->run, NULL, call->job), all_actions_free);
    if (!all)
        return false;
    result->states = all->states;
    LIST_SET_EMPTY(call->arena, result->actions);
    LIST_SET_EMPTY(call->arena, result->details);
    FOR_EACH (state, all->states) {
        *LIST_ADD(call->arena, result->actions) = state->action;
        *LIST_ADD(call->arena, result->details) = details_of(state, call->arena);
        action_warn_of_future(&state->action, state->ref, call->job);
    }
    return true;
}

const Operation OPERATION_ACTION_LIST = {
    "action.list",
    "Show each action and how far it has come",
    "It gives the actions of all the cycles, and is the same from each of them.",
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_RUN,
    .run = run,
};
