#include "web/api/place.h"

#include "base/text.h"
#include "ops/context.h"
#include "ops/table.h"
#include "workflow/client/found_clients.h"
#include "workflow/team/access.h"

typedef struct {
    WebRequest *request;
    const char *client_id, *run_id; /* either may be NULL */
    TextList dirs;                  /* that fit them */
} Search;

static void add_dir(Search *search, const char *dir) {
    Arena *arena = search->request->arena;
    const char *real = arena_take(arena, fs_real_path(dir));
    if (!text_list_has(search->dirs, real) &&
        access_role_at(search->request->caller, real) != ROLE_NONE)
        *LIST_ADD(arena, search->dirs) = real;
}

static void search_client(Search *search, const FoundClient *found, Problems *ignored) {
    Arena *arena = search->request->arena;
    if (!search->run_id) {
        const char *latest = cycles_resolve_run(found->dir, arena, ignored);
        add_dir(search, latest ? latest : found->dir);
    } else if (client_find_run(found->client, search->run_id) >= 0) {
        Cycles cycles = found_client_cycles(found, arena, ignored);
        FOR_EACH (cycle, cycles)
            if (text_equal(cycle->id, search->run_id))
                add_dir(search, cycle->dir);
    }
}

static void search_folder(Search *search) {
    WebRequest *request = search->request;
    g_autoptr(Problems) ignored = problems_new();
    FoundClients clients =
        clients_find(workspace_folder(request->workspace), NULL, request->arena, ignored);
    if (search->client_id)
        clients = clients_with_id(clients, search->client_id, request->arena);
    FOR_EACH (found, clients)
        search_client(search, found, ignored);
    if (search->client_id || search->dirs.count)
        return;
    g_autoptr(GPtrArray) handles = workspace_runs(request->workspace);
    for (guint i = 0; i < handles->len; i++) {
        const char *dir = ((const RunHandle *)handles->pdata[i])->dir;
        if (text_equal(run_read_id(dir, request->arena, ignored), search->run_id))
            add_dir(search, dir);
    }
}

static const char *take_id(OpCall *call, json_t *input, const char *name) {
    const json_t *value = json_object_get(input, name);
    const char *id = arena_strdup(call->arena, json_string_value(value));
    if (value && !id && !json_is_null(value))
        op_refuse(call, NULL,
                  "%s is not a JSON string.\nGive an id from " NAME_OPERATION("client.list") ".",
                  QUOTE(name));
    json_object_del(input, name);
    return id;
}

static bool takes_whole_folder(const Operation *operation) {
    return operation->spans_clients ||
           (operation->is_for_server_owner && operation->needs == NEEDS_NOTHING);
}

bool place_take(WebRequest *request, OpCall *call, json_t *input) {
    Search search = {request, take_id(call, input, PLACE_CLIENT), take_id(call, input, PLACE_RUN)};
    const char *named = search.run_id ? search.run_id : search.client_id;
    if (problems_errors(call->problems))
        return false;
    /* Named or not, a new client never goes inside another. */
    if (!named || call->operation == &OPERATION_CLIENT_START) {
        call->dir =
            takes_whole_folder(call->operation) ? workspace_folder(request->workspace) : NULL;
        return call->dir || request->caller->has_all_clients || op_refuse_unnamed(call);
    }
    search_folder(&search);
    if (search.dirs.count > 1)
        return problems_add(call->problems, RULE_DUPLICATE_ID, NOWHERE,
                            "Several folders have the id %s, since one is a copy.\nMove the copy "
                            "out of the folder of clients.",
                            QUOTE(named));
    if (!search.dirs.count)
        return problems_add(
            call->problems, RULE_RECORD_UNKNOWN, NOWHERE,
            "No client or cycle has the id %s.\nGive an id from " NAME_OPERATION("client.list") ".",
            QUOTE(named));
    call->dir = search.dirs.items[0];
    return true;
}
