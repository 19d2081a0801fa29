#include "ops/client/client.h"
#include "ops/context.h"
#include "workflow/client/found_clients.h"
#include "workflow/team/access.h"

static const Member MEMBERS[] = {
    MEMBER(ClientsResult, clients, "clients", LIST_SHAPE_OF(&LISTED_CLIENT_SHAPE),
           "the clients, in the order of their folders"),
};
static const Shape RESULT = {OBJECT_OF(ClientsResult, MEMBERS)};

/* A client that cannot be read is an error, and the others are listed all the same. */
static bool run(OpCall *call, const void *input, void *value) {
    (void)input;
    ClientsResult *result = value;
    const char *folder = op_clients_folder(call);
    if (!folder)
        return false;
    TextList dirs = client_dirs_under(folder, CLIENTS_DEPTH_MAX, call->arena, call->problems);
    FOR_EACH (dir, dirs) {
        ClientResult client = {0};
        bool is_theirs = !call->caller || access_role_at(call->caller, *dir) != ROLE_NONE;
        if (!is_theirs || !client_result_fill(call, *dir, &client))
            continue;
        client.is_sample = cycles_are_sample(client.cycles, call->problems);
        *LIST_ADD(call->arena, result->clients) = client;
    }
    if (!result->clients.count)
        LIST_SET_EMPTY(call->arena, result->clients);
    return true;
}

const Operation OPERATION_CLIENT_LIST = {
    "client.list",
    "List the clients in a folder",
    "It looks three folders deep.",
    .result = &RESULT,
    .role = ROLE_VIEWER,
    .spans_clients = true,
    .run = run,
};
