#include "ops/client/client.h"
#include "workflow/client/membership.h"

typedef struct {
    const char *cycle;
    const char *name;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, cycle, "cycle", &FILLED_TEXT_SHAPE, "the cycle's present name, or its id"),
    MEMBER(Input, name, "name", &FILLED_TEXT_SHAPE, "its new name"),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static bool run(OpCall *call, const void *value, void *result) {
    const Input *input = value;
    const char *dir = op_check_cycle_name(call, input->name) ? op_client_dir(call) : NULL;
    g_autoptr(Membership) membership = dir ? membership_open(dir, NULL, call->job) : NULL;
    ptrdiff_t position = membership ? op_find_cycle(call, membership->history, input->cycle) : -1;
    return position >= 0 && membership_rename_cycle(membership, (size_t)position, input->name) &&
           client_result_fill(call, dir, result);
}

const Operation OPERATION_CYCLE_RENAME = {
    "client.rename-cycle",
    "Rename a cycle",
    "Its folder is renamed, and nothing in it changes.",
    .input = &INPUT,
    .result = &CLIENT_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .writes = true,
    .run = run,
};
