#include "workflow/client/found_clients.h"

#include "base/fold.h"
#include "base/text.h"

FoundClients clients_find(const char *folder, TextList *damaged, Arena *arena, Problems *problems) {
    FoundClients clients = {0};
    TextList dirs = client_dirs_under(folder, CLIENTS_DEPTH_MAX, arena, problems);
    FOR_EACH (dir, dirs) {
        g_autoptr(Problems) faults = problems_new();
        const Client *client = client_read(*dir, arena, faults);
        if (client)
            *LIST_ADD(arena, clients) =
                (FoundClient){client->id, client->name, *dir, client,
                              arena_take(arena, fs_relative_path(*dir, folder))};
        else if (problems_pass_failures(problems, faults) && damaged)
            *LIST_ADD(arena, *damaged) = *dir;
    }
    return clients;
}

static FoundClients those_that(bool (*fits)(const FoundClient *, const char *),
                               FoundClients clients, const char *typed, Arena *arena) {
    FoundClients fitting = {0};
    FOR_EACH (found, clients)
        if (fits(found, typed))
            *LIST_ADD(arena, fitting) = *found;
    return fitting;
}

static bool has_id(const FoundClient *found, const char *id) {
    return text_equal(found->id, id);
}

FoundClients clients_with_id(FoundClients clients, const char *id, Arena *arena) {
    return those_that(has_id, clients, id, arena);
}

bool found_client_is(const FoundClient *found, const char *typed) {
    return has_id(found, typed) || text_equal(found->name, typed);
}

static bool has_like_name(const FoundClient *found, const char *typed) {
    g_autofree char *name = fold_text(found->name);
    g_autofree char *folded = fold_text(typed);
    return *folded && text_equal(name, folded);
}

FoundClients clients_called(FoundClients clients, const char *typed, Arena *arena) {
    FoundClients exact = those_that(found_client_is, clients, typed, arena);
    return exact.count ? exact : those_that(has_like_name, clients, typed, arena);
}

Cycles found_client_cycles(const FoundClient *found, Arena *arena, Problems *problems) {
    Cycles present = {0};
    if (!found->client) {
        *LIST_ADD(arena, present) = cycle_at(found->dir, found->id, arena);
        return present;
    }
    g_autoptr(Problems) faults = problems_new();
    /* Finding the cycles changes the client, so it gets a copy. */
    Client *client = client_read(found->dir, arena, faults);
    Cycles all = client ? cycles_of_client(client, found->dir, arena, faults) : (Cycles){0};
    if (problems_pass_failures(problems, faults))
        FOR_EACH (cycle, all)
            if (!cycle->missing)
                *LIST_ADD(arena, present) = *cycle;
    return present;
}

Maybe cycles_are_sample(Cycles cycles, Problems *problems) {
    for (size_t i = cycles.count; i-- > 0;) {
        if (cycles.items[i].missing || cycles.items[i].archived)
            continue;
        g_autoptr(Problems) faults = problems_new();
        g_autoptr(Run) run = run_open(cycles.items[i].dir, faults);
        if (run)
            return MAYBE_FROM(run->panel->sample);
        if (!problems_pass_failures(problems, faults))
            break;
    }
    return MAYBE_UNKNOWN;
}
