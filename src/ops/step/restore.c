#include "base/text.h"
#include "ops/step/step.h"

static const Member FIELDS[] = {STEP_ID_FIELD, STEP_REVIEWER_FIELD};
static const Shape INPUT = {OBJECT_OF(StepInput, FIELDS)};

static bool was_ever_dismissed(OpCall *call, const History *history, const char *id) {
    StepRecords records;
    if (!step_decisions_read(history, &records, call->arena, call->job))
        return false;
    FOR_EACH (record, records)
        if (record->event == STEP_DISMISSED && text_equal(record->step_id, id))
            return true;
    return problems_add(call->problems, RULE_RECORD_UNKNOWN, AT_FIELD("id"),
                        "No step with the id %s was dismissed.\n"
                        "Take the id from the list of dismissed steps.",
                        QUOTE(id));
}

static bool run(OpCall *call, const void *given, void *value) {
    const StepInput *input = given;
    StepDecisionResult *result = value;
    g_autoptr(History) history = history_of_run_whole(call->run, call->job);
    StepRecord record = {moment_from(call->job->now, call->arena), input->id, STEP_RESTORED,
                         input->reviewer};
    result->id = input->id;
    return history && was_ever_dismissed(call, history, input->id) &&
           step_decide(history, &record, &result->changed, call->job);
}

const Operation OPERATION_STEP_RESTORE = {
    "step.restore",
    "Bring back a dismissed step",
    "It is listed again for as long as its evidence holds.",
    .input = &INPUT,
    .result = &STEP_DECISION_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_RUN,
    .writes = true,
    .run = run,
};
