#include "ops/client/client.h"
#include "workflow/client/membership.h"

typedef struct {
    const char *name;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, name, "name", &FILLED_TEXT_SHAPE, "the name that lists of clients are to show"),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static bool run(OpCall *call, const void *input, void *result) {
    const char *dir = op_client_dir(call);
    g_autoptr(Membership) membership = dir ? membership_open(dir, NULL, call->job) : NULL;
    if (!membership)
        return false;
    membership->history->client->name = ((const Input *)input)->name;
    return membership_save(membership) && client_result_fill(call, dir, result);
}

const Operation OPERATION_CLIENT_RENAME = {
    "client.rename",
    "Rename a client",
    "Its folder stays as it is, and so does the brand's name that answers are searched for.",
    .input = &INPUT,
    .result = &CLIENT_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .writes = true,
    .run = run,
};
