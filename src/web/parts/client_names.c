#include "web/parts/client_names.h"

#include "base/text.h"
#include "workflow/client/brand.h"

static bool shares_name(FoundClients clients, const FoundClient *client) {
    FOR_EACH (other, clients)
        if (other != client && g_ascii_strcasecmp(other->name, client->name) == 0)
            return true;
    return false;
}

/* NULL for a client with no cycle that can be read. The home page says what is wrong with it. */
static const char *site_of(const FoundClient *client, Arena *arena) {
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(History) history = history_of_client(client->dir, &(Job){ignored});
    Brand brand = history ? brand_of_history(history, ignored) : (Brand){0};
    return brand.sites.count ? arena_strdup(arena, brand.sites.items[0]) : NULL;
}

static const char *folder_of(const FoundClient *client, Arena *arena) {
    return arena_printf(arena, TR("folder %s"), client->key);
}

static FoundClients tell_apart(FoundClients clients,
                               const char *(*mark_of)(const FoundClient *client, Arena *arena),
                               Arena *arena) {
    FoundClients marked = {0};
    FOR_EACH (client, clients) {
        const char *mark = shares_name(clients, client) ? mark_of(client, arena) : NULL;
        FoundClient *copy = LIST_ADD(arena, marked);
        *copy = *client;
        copy->name = mark ? arena_printf(arena, "%s (%s)", client->name, mark) : client->name;
    }
    return marked;
}

FoundClients clients_named_apart(FoundClients clients, Arena *arena) {
    return tell_apart(tell_apart(clients, site_of, arena), folder_of, arena);
}
