#include "web/parts/action_repeat.h"

#include "base/text.h"
#include "ops/action/action.h"
#include "web/http/call.h"

static bool is_planned_by(const Action *action, const ActionStep *step, const char *subject,
                          Arena *arena) {
    return !action->decision && text_equal(action->subject_id, subject) &&
           text_equal(action->url, step->url) &&
           text_equal(action->proposed_change, step->change) &&
           !text_list_without(action->prompt_ids, step->prompt_ids, arena).count &&
           !text_list_without(step->prompt_ids, action->prompt_ids, arena).count;
}

/* Whether a further retest would find no other answer than those that the action has. */
static bool retest_adds_nothing(const WebRequest *request, const Action *action, ActionStep step) {
    g_autoptr(Problems) found = problems_new();
    Job job = job_with_problems(request->job, found);
    step.to = ACTION_RETESTED;
    step.is_dry_run = true;
    ChangedAction tried;
    return action->status == ACTION_RETESTED &&
           action_take_step(request->open_run->run, &step, &tried, request->arena, &job) &&
           action_equal(action, &tried.action);
}

static bool has_taken(const WebRequest *request, const ActionState *state, const OpCall *call) {
    const ActionStep *step = call->input;
    const Action *action = &state->action;
    Arena *arena = request->arena;
    if (call->operation == &OPERATION_ACTION_ADD)
        return is_planned_by(action, step,
                             step->subject_id ? step->subject_id
                                              : roster_client_id(request->open_run->roster),
                             arena);
    if (!text_equal(state->ref, step->id))
        return false;
    if (call->operation == &OPERATION_ACTION_IMPLEMENT)
        return step->patch_refs.count &&
               !text_list_without(step->patch_refs, action->patch_refs, arena).count &&
               (!step->at.text || step->at.at == action->implemented_at.at);
    if (call->operation == &OPERATION_ACTION_RETEST)
        return retest_adds_nothing(request, action, *step);
    return action->decision && op_given(call, "outcome") &&
           action->decision->outcome == step->outcome &&
           text_equal(action->decision->note, step->note);
}

bool action_repeat_redirects(WebRequest *request, const OpCall *call) {
    if (call->operation == &OPERATION_ACTION_AMEND || problems_errors(request->problems))
        return false;
    g_autoptr(Problems) ignored = problems_new();
    const Job job = {ignored};
    g_autoptr(AllActions) all = all_actions_read(request->open_run->run, NULL, &job);
    for (size_t i = 0; all && i < all->states.count; i++) {
        const ActionState *state = &all->states.items[i];
        if (!has_taken(request, state, call))
            continue;
        request_redirect_repeat(
            request, request_address(request, "actions"),
            arena_printf(request->arena,
                         call->operation == &OPERATION_ACTION_ADD
                             ? TR("That is the action %s already, so no other was added.")
                             : TR("The action %s already has that step, so nothing was changed."),
                         state->ref));
        return true;
    }
    return false;
}
