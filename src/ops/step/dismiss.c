#include "ops/step/step.h"

static const Member FIELDS[] = {
    STEP_ID_FIELD,
    STEP_FIELD(note, "note", &TEXT_SHAPE, "why it is not worth doing"),
    STEP_REVIEWER_FIELD,
    STEP_BASIS_FIELD,
};
static const Shape INPUT = {OBJECT_OF(StepInput, FIELDS)};

static bool run(OpCall *call, const void *given, void *value) {
    const StepInput *input = given;
    StepDecisionResult *result = value;
    const ResultsOwner *owner = step_op_results(call, input);
    StepRecord record = {moment_from(call->job->now, call->arena), input->id, STEP_DISMISSED,
                         input->reviewer, input->note};
    result->id = input->id;
    return step_op_find(call, owner, input->id) &&
           step_decide(owner->periods->history, &record, &result->changed, call->job);
}

const Operation OPERATION_STEP_DISMISS = {
    "step.dismiss",
    "Dismiss a next step",
    "It leaves the list and the brief, in later cycles too, until it is brought back.",
    .input = &INPUT,
    .result = &STEP_DECISION_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .is_long = true,
    .run = run,
};
