#include "ops/action/action.h"

#include "ops/page_copy.h"

static const Member MEMBERS[] = {
    MEMBER(ChangedAction, action, "action", &ACTION_SHAPE, "the action as it now stands"),
    MEMBER(ChangedAction, ref, "ref", &TEXT_SHAPE, "the id to call it by, from any cycle"),
};
const Shape CHANGED_ACTION_SHAPE = {OBJECT_OF(ChangedAction, MEMBERS)};

bool action_step_run(OpCall *call, ActionStatus to, const ActionStep *input,
                     ChangedAction *result) {
    ActionStep step = *input;
    step.to = to;
    step.open_run = call->open_run;
    step.client_id = call->open_run ? roster_client_id(call->open_run->roster) : NULL;
    if (!action_take_step(call->run, &step, result, call->arena, call->job))
        return false;
    if (to <= ACTION_IMPLEMENTED && !step.is_dry_run)
        op_keep_action_page(call, &result->action, step.keeps_page);
    return true;
}
