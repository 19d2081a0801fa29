#include "model/typed_address.h"
#include "ops/page_copy.h"
#include "ops/step/step.h"
#include "render/report/step_words.h"

static const Member FIELDS[] = {
    STEP_ID_FIELD,
    STEP_FIELD(url, "url", &TYPED_ADDRESS_SHAPE, "the page to change (default: the step's)",
               .label = "The page to change"),
    STEP_FIELD(change, "change", &TEXT_SHAPE, "the change, in a sentence (default: the step's)",
               .label = "The change", .record_member = "proposedChange"),
    STEP_FIELD(is_strict, "strict", &BOOL_SHAPE, "save nothing if the baseline draws a warning"),
    STEP_FIELD(keeps_page, "keepPage", &BOOL_SHAPE, "fetch the page now, and keep a dated copy",
               .label = "Keep a copy of the page"),
    STEP_REVIEWER_FIELD,
    STEP_BASIS_FIELD,
};
static const Shape INPUT = {OBJECT_OF(StepInput, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(PlannedStep, changed.action, "action", &ACTION_SHAPE, "the action as it now stands"),
    MEMBER(PlannedStep, changed.ref, "ref", &TEXT_SHAPE, "the id to call it by, from any cycle"),
    MEMBER(PlannedStep, is_new, "made", &BOOL_SHAPE, "whether this call made the action"),
    MEMBER(PlannedStep, is_held_back, "heldBack", &BOOL_SHAPE,
           "whether a warning kept it from being saved"),
};
static const Shape RESULT = {OBJECT_OF(PlannedStep, MEMBERS)};

static bool run(OpCall *call, const void *given, void *result) {
    const StepInput *input = given;
    const ResultsOwner *owner = step_op_results(call, input);
    const RankedStep *step = step_op_find(call, owner, input->id);
    if (!step)
        return false;
    if (!step->url && !input->url && !step->action_ref)
        return op_refuse(call, "url",
                         "This step has no page of its own.\nGive the address of the page that you "
                         "will write or change as " NAME_FIELD("url") ".");
    const char *client_id = owner->results.client_id;
    StepPlan plan = {
        {ACTION_PLANNED, .open_run = call->open_run, .subject_id = client_id,
         .client_id = client_id, .prompt_ids = step->prompt_ids,
         .url = input->url ? input->url : step->url,
         .change = input->change ? input->change
                                 : step_title(step, step_op_client(&owner->results), call->arena)},
        input->reviewer,
        input->is_strict};
    PlannedStep *planned = result;
    if (!step_plan(owner->periods->history, step, &plan, planned, call->arena, call->job))
        return false;
    if (planned->is_new)
        op_keep_action_page(call, &planned->changed.action, input->keeps_page);
    return true;
}

const Operation OPERATION_STEP_PLAN = {
    "step.plan",
    "Make a next step an action",
    "The action takes the step's questions, and their reviewed answers as its baseline. A step "
    "that has an open action gets no second one.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .is_long = true,
    .run = run,
};
