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

/* By its name, alone or after the folders above it, as the list of clients shows it. */
static bool is_called(const Cycle *cycle, const char *named) {
    g_autofree char *path = fs_real_path(cycle->dir);
    g_autofree char *ending = g_strconcat("/", named, NULL);
    return text_equal(cycle->name, named) || g_str_has_suffix(path, ending);
}

/* -1 after a problem. */
static ptrdiff_t find_cycle(OpCall *call, const History *history, const char *named) {
    ptrdiff_t found = client_find_run(history->client, named);
    TextList names = {0};
    TextList ids = {0};
    if (found >= 0)
        return found;
    FOR_EACH (cycle, history->cycles) {
        *LIST_ADD(call->arena, names) = cycle->name;
        if (is_called(cycle, named)) {
            *LIST_ADD(call->arena, ids) = cycle->id;
            found = cycle - history->cycles.items;
        }
    }
    g_autofree char *choices = text_list_join(ids, " or ");
    if (ids.count > 1)
        op_refuse(call, "cycle", "Several cycles are called %s.\nGive the id of one: %s.",
                  QUOTE(named), choices);
    else if (!ids.count)
        problems_add(call->problems, RULE_INPUT_MISSING, AT_FIELD("cycle"),
                     "The client has no cycle %s.\n%sSee " NAME_OPERATION("client.show") ".",
                     QUOTE(named), DID_YOU_MEAN(named, names));
    return ids.count == 1 ? found : -1;
}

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
    ptrdiff_t position = membership ? find_cycle(call, membership->history, input->cycle) : -1;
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
