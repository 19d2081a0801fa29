#include "ops/step/step.h"

#include "base/text.h"
#include "workflow/report/best_basis.h"

static const Member MEMBERS[] = {
    MEMBER(StepDecisionResult, id, "id", &TEXT_SHAPE, "the step's id"),
    MEMBER(StepDecisionResult, changed, "changed", &BOOL_SHAPE, "false where it was so already"),
};
const Shape STEP_DECISION_SHAPE = {OBJECT_OF(StepDecisionResult, MEMBERS)};

const ResultsOwner *step_op_results(OpCall *call, const StepInput *input) {
    Basis basis = op_given(call, "basis") ? input->basis : best_basis(call->open_run);
    if (basis == BASIS_CORRECTED && call->is_remote && call->operation == &OPERATION_STEP_LIST) {
        op_refuse(
            call, "basis",
            "Only a report has the corrected estimate.\nGive another " NAME_FIELD("basis") ".");
        return NULL;
    }
    return OP_OWN(call,
                  results_build_report(loaded_period_of_run(call->open_run, basis),
                                       (ResultsOptions){basis, .needs_steps = true}, call->job),
                  results_owner_free);
}

const RankedStep *step_op_find(OpCall *call, const ResultsOwner *owner, const char *id) {
    if (!owner)
        return NULL;
    FOR_EACH (step, owner->results.steps)
        if (text_equal(step->id, id))
            return step;
    problems_add(
        call->problems, RULE_RECORD_UNKNOWN, AT_FIELD("id"),
        "No next step has the id %s.\nTake the id from the list of next steps as it is now.",
        QUOTE(id));
    return NULL;
}

const char *step_op_client(const Results *results) {
    FOR_EACH (row, results->report->summary)
        if (text_equal(row->group.key.subject_conditions->subject_id, results->client_id))
            return row->group.key.subject_conditions->subject_name;
    return results->client_id;
}
