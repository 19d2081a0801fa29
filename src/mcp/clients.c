#include "mcp/clients.h"

#include "base/spelling.h"
#include "base/text.h"
#include "workflow/client/found_clients.h"

enum { NAMES_SHOWN_MAX = 30 };

typedef struct {
    const char *id, *name;
    bool is_archived;
    Maybe is_sample;
    TextList cycles;
} ServedClient;

typedef struct {
    LIST_OF(ServedClient) clients;
} ServedClients;

static const Member CLIENT_MEMBERS[] = {
    MEMBER(ServedClient, id, "id", &TEXT_SHAPE, "the client's lasting id"),
    MEMBER(ServedClient, name, "name", &TEXT_SHAPE, "its name"),
    MEMBER(ServedClient, is_archived, "archived", &BOOL_SHAPE, "true while it is archived"),
    MEMBER(ServedClient, is_sample, "sample", &MAYBE_SHAPE,
           "whether its data is invented; null with no cycle to tell by"),
    MEMBER(ServedClient, cycles, "cycles", &TEXTS_SHAPE, "their names, the latest first"),
};
static const Shape CLIENT = {OBJECT_OF(ServedClient, CLIENT_MEMBERS)};

static const Member MEMBERS[] = {
    MEMBER(ServedClients, clients, "clients", LIST_SHAPE_OF(&CLIENT),
           "in the order of their folders"),
};
static const Shape RESULT = {OBJECT_OF(ServedClients, MEMBERS)};

/* The latest first. */
static Cycles in_use(Cycles all, Arena *arena) {
    Cycles used = {0};
    for (size_t i = all.count; i-- > 0;)
        if (!all.items[i].archived)
            *LIST_ADD(arena, used) = all.items[i];
    return used;
}

static FoundClient run_as_client(const char *dir, const char *id, Arena *arena) {
    const char *name = cycle_at(dir, id, arena).name;
    return (FoundClient){id ? id : name, name, dir};
}

/* A client's cycle may lie outside its folder. */
static void add_loose_runs(FoundClients *served, RunHeadList runs, Arena *arena,
                           Problems *problems) {
    Cycles taken = {0};
    FOR_EACH (found, *served) {
        Cycles cycles = in_use(found_client_cycles(found, arena, problems), arena);
        FOR_EACH (cycle, cycles)
            *LIST_ADD(arena, taken) = *cycle;
    }
    FOR_EACH (head, runs)
        if (cycles_find_dir(taken, (*head)->dir) < 0)
            *LIST_ADD(arena, *served) = run_as_client((*head)->dir, (*head)->id, arena);
}

static FoundClients find_served(const char *folder, Arena *arena, Problems *problems) {
    FoundClients served = {0};
    if (run_is_at(folder)) {
        *LIST_ADD(arena, served) =
            run_as_client(folder, run_read_id(folder, arena, problems), arena);
        return served;
    }
    TextList damaged = {0};
    served = clients_find(folder, &damaged, arena, problems);
    FOR_EACH (dir, damaged)
        problems_add(problems, RULE_CYCLE_LEFT_OUT, NOWHERE,
                     "The client in %s cannot be read, and is left out.\nOpen it in the workbench "
                     "to see why.",
                     QUOTE(arena_take(arena, g_path_get_basename(*dir))));
    RunHeadList runs = client_is_at(folder)
                           ? (RunHeadList){0}
                           : client_runs_under(folder, CLIENTS_DEPTH_MAX, arena, problems);
    if (runs.count)
        add_loose_runs(&served, runs, arena, problems);
    return served;
}

/* Whatever is wrong with a run, a tool that opens it says. */
static ServedClient describe(const FoundClient *found, OpCall *call) {
    ServedClient client = {found->id, found->name,
                           found->client && client_is_archived(found->client)};
    Cycles all = found_client_cycles(found, call->arena, call->problems);
    client.is_sample = cycles_are_sample(all, call->problems);
    Cycles cycles = in_use(all, call->arena);
    FOR_EACH (cycle, cycles)
        *LIST_ADD(call->arena, client.cycles) = cycle->name;
    return client;
}

static bool list(OpCall *call, const void *input G_GNUC_UNUSED, void *value) {
    ServedClients *result = value;
    FoundClients served = find_served(call->dir, call->arena, call->problems);
    FOR_EACH (found, served)
        *LIST_ADD(call->arena, result->clients) = describe(found, call);
    return true;
}

const Operation LIST_CLIENTS = {"clients.served",    "List the clients",    .result = &RESULT,
                                .role = ROLE_VIEWER, .spans_clients = true, .run = list};

static const char *refuse(const char *field, const char *typed, TextList names,
                          Problems *problems) {
    g_autofree char *shown =
        text_list_join((TextList){names.items, MIN(names.count, NAMES_SHOWN_MAX)}, ", ");
    if (!names.count)
        problems_add(problems, RULE_INPUT_MISSING, AT_FIELD(field),
                     "There is nothing to look at yet.\nStart a client in the workbench first.");
    else if (!typed)
        problems_add(problems, RULE_USAGE, AT_FIELD(field),
                     NAME_FIELD("%s") " is missing.\nGive one of %s.", field, shown);
    else
        problems_add(problems, RULE_USAGE, AT_FIELD(field),
                     NAME_FIELD("%s") " cannot be %s.\n%sGive one of %s.", field, QUOTE(typed),
                     DID_YOU_MEAN(typed, names), shown);
    return NULL;
}

/* Of several clients with one name none is taken. */
static const FoundClient *find_client(FoundClients served, const char *named, Arena *arena,
                                      Problems *problems) {
    FoundClients called = named ? clients_called(served, named, arena) : served;
    if (called.count == 1)
        return called.items;
    bool is_shared = named && called.count;
    FoundClients offered = is_shared ? called : served;
    TextList names = {0};
    FOR_EACH (found, offered)
        *LIST_ADD(arena, names) = is_shared ? found->id : arena_strdup(arena, QUOTE(found->name));
    refuse("client", named, names, problems);
    return NULL;
}

const char *served_find(const char *folder, const char *client, const char *cycle, Arena *arena,
                        Problems *problems) {
    const FoundClient *found =
        find_client(find_served(folder, arena, problems), client, arena, problems);
    if (!found || !cycle)
        return found ? found->dir : NULL;
    TextList names = {0};
    Cycles cycles = in_use(found_client_cycles(found, arena, problems), arena);
    FOR_EACH (each, cycles)
        *LIST_ADD(arena, names) = each->name;
    ptrdiff_t named = spelling_find(names, cycle);
    return named < 0 ? refuse("cycle", cycle, names, problems) : cycles.items[named].dir;
}
