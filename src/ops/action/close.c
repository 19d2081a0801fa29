#include "ops/action/action.h"

static const Shape OUTCOME = {SHAPE_CHOICE, .choices = DECISION_NAMES};
static const Member FIELDS[] = {
    ACTION_ID_FIELD(ActionStep),
    MEMBER(ActionStep, outcome, "outcome", &OUTCOME, "what was decided", .label = "Decision"),
    MEMBER(ActionStep, note, "note", &TEXT_SHAPE, "the reason", .label = "Why"),
    ACTION_TIME_FIELD("it was decided", "Decided", "decidedAt"),
    ACTION_JOURNALS_FIELD(ActionStep),
};
static const Shape INPUT = {OBJECT_OF(ActionStep, FIELDS)};

static bool run(OpCall *call, const void *input, void *result) {
    return action_step_run(call, ACTION_CLOSED, input, result);
}

const Operation OPERATION_ACTION_CLOSE = {
    "action.close",
    "Record the decision",
    "keep, revert and iterate need a valid retest. Only abandoned closes an action before its "
    "retest.",
    .input = &INPUT,
    .result = &CHANGED_ACTION_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_RUN,
    .writes = true,
    .run = run,
};
