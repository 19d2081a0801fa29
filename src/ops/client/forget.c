#include "base/text.h"
#include "ops/client/client.h"
#include "workflow/action/all_actions.h"
#include "workflow/client/membership.h"

typedef struct {
    const char *cycle;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, cycle, "cycle", &FILLED_TEXT_SHAPE, "the cycle's name, or its id"),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

/* What becomes of the action without that cycle. NULL when it stays as far as it is. */
static const char *describe_loss(const ActionState *state, size_t cycle, Arena *arena) {
    const Action *left = NULL;
    FOR_EACH (copy, state->copies)
        if (copy->cycle != cycle && (!left || copy->corrected.status > left->status))
            left = &copy->corrected;
    if (!left)
        return arena_printf(arena, "%s is no longer listed", state->ref);
    if (left->status == state->action.status)
        return NULL;
    return arena_printf(arena, "%s goes back from %s to %s", state->ref,
                        ACTION_STATUS_NAMES[state->action.status],
                        ACTION_STATUS_NAMES[left->status]);
}

/* A cycle that cannot be read gives the client no action, so none is lost with it. */
static TextList actions_lost_with(const History *history, size_t position, Arena *arena) {
    g_autoptr(Problems) ignored = problems_new();
    const Job job = {ignored};
    const Run *run = history_open(history, &history->cycles.items[position], ignored);
    g_autoptr(AllActions) all = run ? all_actions_read(run, NULL, &job) : NULL;
    TextList losses = {0};
    for (size_t i = 0; all && i < all->states.count; i++) {
        const char *loss = describe_loss(&all->states.items[i], all->position, arena);
        if (loss)
            *LIST_ADD(arena, losses) = loss;
    }
    return losses;
}

static bool run(OpCall *call, const void *value, void *result) {
    const Input *input = value;
    const char *dir = op_client_dir(call);
    g_autoptr(Membership) membership = dir ? membership_open(dir, NULL, call->job) : NULL;
    ptrdiff_t position = membership ? op_find_cycle(call, membership->history, input->cycle) : -1;
    if (position < 0)
        return false;
    TextList losses = actions_lost_with(membership->history, (size_t)position, call->arena);
    membership_remove(membership, (size_t)position);
    if (!membership_save(membership))
        return false;
    if (losses.count)
        problems_add(call->problems, RULE_ACTION_LEFT, NOWHERE,
                     "Only that cycle held some steps of the client's actions: %s.\n"
                     "Adopting it again, with " NAME_OPERATION("client.adopt") ", restores them.",
                     arena_take(call->arena, text_list_join(losses, "; ")));
    return client_result_fill(call, dir, result);
}

const Operation OPERATION_CLIENT_FORGET = {
    "client.forget",
    "Take a cycle off a client's list",
    "It is for a cycle that was deleted, or that joined by mistake. The run's own folder is not "
    "touched, and can be adopted again.",
    .input = &INPUT,
    .result = &CLIENT_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .writes = true,
    .run = run,
};
