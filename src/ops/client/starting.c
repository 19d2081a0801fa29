#include "ops/client/starting.h"

#include "base/text.h"
#include "workflow/client/brand.h"
#include "workflow/client/found_clients.h"

const char *op_find_client(OpCall *call, const char *id, Problems *problems) {
    FoundClients all = clients_find(call->dir, NULL, call->arena, problems);
    FoundClients found = clients_with_id(all, id, call->arena);
    return found.count ? found.items[0].dir : NULL;
}

const char *op_find_client_of_brand(OpCall *call, const char *name, const char *site) {
    g_autoptr(Problems) ignored = problems_new();
    TextList dirs = client_dirs_under(call->dir, CLIENTS_DEPTH_MAX, call->arena, ignored);
    FOR_EACH (dir, dirs) {
        g_autoptr(History) history = history_of_client(*dir, &(Job){ignored});
        Brand brand = history ? brand_of_history(history, ignored) : (Brand){0};
        if (!brand.sample && text_list_has(brand.sites, site) &&
            (!name || g_ascii_strcasecmp(name, brand.name) == 0))
            return *dir;
    }
    return NULL;
}
