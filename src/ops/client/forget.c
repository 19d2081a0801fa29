#include "base/text.h"
#include "ops/client/client.h"
#include "workflow/client/membership.h"

typedef struct {
    const char *cycle;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, cycle, "cycle", &FILLED_TEXT_SHAPE, "the cycle's name, or its id"),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

/* -1 after a problem. */
static ptrdiff_t find_cycle(OpCall *call, const History *history, const char *named) {
    ptrdiff_t found = client_find_run(history->client, named);
    TextList names = {0};
    TextList ids = {0};
    if (found >= 0)
        return found;
    FOR_EACH (cycle, history->cycles) {
        *LIST_ADD(call->arena, names) = cycle->name;
        if (text_equal(cycle->name, named)) {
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

static bool run(OpCall *call, const void *value, void *result) {
    const Input *input = value;
    const char *dir = op_client_dir(call);
    g_autoptr(Membership) membership = dir ? membership_open(dir, NULL, call->job) : NULL;
    ptrdiff_t position = membership ? find_cycle(call, membership->history, input->cycle) : -1;
    if (position < 0)
        return false;
    membership_remove(membership, (size_t)position);
    return membership_save(membership) && client_result_fill(call, dir, result);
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
