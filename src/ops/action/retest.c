#include "ops/action/action.h"

static const Member FIELDS[] = {
    ACTION_ID_FIELD(ActionStep),
    MEMBER(ActionStep, observation_ids, "retest", &TEXTS_SHAPE,
           "an observation for a retest of your own choice", .optional = true,
           .record_member = "retestObservationIds"),
    ACTION_JOURNALS_FIELD(ActionStep),
};
static const Shape INPUT = {OBJECT_OF(ActionStep, FIELDS)};

static bool run(OpCall *call, const void *input, void *result) {
    return action_step_run(call, ACTION_RETESTED, input, result);
}

const Operation OPERATION_ACTION_RETEST = {
    "action.retest",
    "Tie the answers collected since the change to the action",
    "The retest is every later attempt at its questions, failed ones included.",
    .input = &INPUT,
    .result = &CHANGED_ACTION_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .run = run,
};
