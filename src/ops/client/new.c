#include "base/text.h"
#include "ops/client/client.h"
#include "workflow/client/membership.h"

typedef struct {
    const char *name;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, name, "name", &TEXT_SHAPE, "the client's name, which need not be unique"),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static bool run(OpCall *call, const void *value, void *result) {
    const Input *input = value;
    if (text_is_blank(input->name))
        return op_refuse(call, "name", "The name is blank.\nGive the client's name.");
    const char *id = subject_make_id(input->name, "client", call->arena);
    const char *dir = call->dir ? call->dir : arena_take(call->arena, fs_free_path(id, ""));
    return membership_create_client(dir, input->name, call->job) &&
           client_result_fill(call, dir, result);
}

const Operation OPERATION_CLIENT_NEW = {
    "client.new",
    "Make a client: a folder that keeps its cycles in order",
    "It has no cycle yet. Each run that is started in its folder joins it.",
    .input = &INPUT,
    .result = &CLIENT_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .writes = true,
    .is_local = true,
    .run = run,
};
