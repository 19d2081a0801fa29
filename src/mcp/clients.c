#include "mcp/clients.h"

#include "base/fold.h"
#include "base/text.h"
#include "workflow/client/history.h"

enum { NAMES_SHOWN_MAX = 30 };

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
const Shape SERVED_CLIENTS_SHAPE = {OBJECT_OF(ServedClients, MEMBERS)};

/* Whatever is wrong with the run, a tool that opens it says. */
static void add_cycle(ServedClient *client, const char *name, const char *dir, Arena *arena) {
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(Run) run = client->is_sample == MAYBE_UNKNOWN ? run_open(dir, ignored) : NULL;
    if (run)
        client->is_sample = MAYBE_FROM(run->panel->sample);
    *LIST_ADD(arena, client->cycles) = arena_strdup(arena, name);
    *LIST_ADD(arena, client->cycle_dirs) = arena_strdup(arena, dir);
}

static void add_client(ServedClients *served, const char *dir, Arena *arena, const Job *job) {
    g_autoptr(Problems) found = problems_new();
    Job apart = job_with_problems(job, found);
    g_autoptr(History) history = history_of_client(dir, &apart);
    if (!history) {
        problems_add(job->problems, RULE_CYCLE_LEFT_OUT, NOWHERE,
                     "The client in %s cannot be read, and is left out.\nOpen it in the workbench "
                     "to see why.",
                     QUOTE(arena_take(arena, g_path_get_basename(dir))));
        return;
    }
    ServedClient *client = LIST_ADD(arena, served->clients);
    *client = (ServedClient){arena_strdup(arena, history->client->id),
                             arena_strdup(arena, history->client->name),
                             client_is_archived(history->client), .dir = dir};
    for (size_t i = history->cycles.count; i-- > 0;) {
        const Cycle *cycle = &history->cycles.items[i];
        if (!cycle->missing && !cycle->archived)
            add_cycle(client, cycle->name, cycle->dir, arena);
    }
}

static void add_run(ServedClients *served, const char *dir, const char *id, Arena *arena) {
    ServedClient *client = LIST_ADD(arena, served->clients);
    const char *name = cycle_at(dir, id, arena).name;
    *client = (ServedClient){id ? id : name, name, .dir = dir};
    add_cycle(client, name, dir, arena);
}

static bool is_served(const ServedClients *served, const char *dir, Arena *arena) {
    const char *same = cycle_at(dir, NULL, arena).dir;
    FOR_EACH (client, served->clients)
        if (text_list_has(client->cycle_dirs, same))
            return true;
    return false;
}

ServedClients served_clients(const char *dir, Arena *arena, const Job *job) {
    ServedClients served = {0};
    if (run_is_at(dir)) {
        add_run(&served, dir, run_read_id(dir, arena, job->problems), arena);
        return served;
    }
    TextList dirs = client_dirs_under(dir, CLIENTS_DEPTH_MAX, arena, job->problems);
    FOR_EACH (each, dirs)
        add_client(&served, *each, arena, job);
    RunHeadList runs = client_is_at(dir)
                           ? (RunHeadList){0}
                           : client_runs_under(dir, CLIENTS_DEPTH_MAX, arena, job->problems);
    FOR_EACH (head, runs)
        if (!is_served(&served, (*head)->dir, arena))
            add_run(&served, (*head)->dir, (*head)->id, arena);
    return served;
}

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

static bool is_called(const ServedClient *client, const char *named) {
    g_autofree char *name = fold_text(client->name);
    g_autofree char *typed = fold_text(named);
    return text_equal(client->id, named) || text_equal(name, typed);
}

/* Of several clients with one name none is taken. */
static const ServedClient *find_client(ServedClients served, const char *named, Arena *arena,
                                       Problems *problems) {
    const ServedClient *found = NULL;
    TextList all = {0}, alike = {0};
    FOR_EACH (client, served.clients) {
        *LIST_ADD(arena, all) = arena_strdup(arena, QUOTE(client->name));
        if (named && !is_called(client, named))
            continue;
        found = client;
        *LIST_ADD(arena, alike) = client->id;
    }
    if (alike.count == 1)
        return found;
    refuse("client", named, named && alike.count ? alike : all, problems);
    return NULL;
}

const char *served_find(ServedClients served, const char *client, const char *cycle, Arena *arena,
                        Problems *problems) {
    const ServedClient *found = find_client(served, client, arena, problems);
    if (!found || !cycle)
        return found ? found->dir : NULL;
    for (size_t i = 0; i < found->cycles.count; i++)
        if (text_equal(found->cycles.items[i], cycle))
            return found->cycle_dirs.items[i];
    return refuse("cycle", cycle, found->cycles, problems);
}
