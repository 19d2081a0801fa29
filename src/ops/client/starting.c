#include "ops/client/starting.h"

#include "base/text.h"
#include "workflow/client/brand.h"

const char *op_find_client(OpCall *call, const char *id, Problems *problems) {
    g_autoptr(Problems) found = problems_new();
    TextList dirs = client_dirs_under(call->dir, CLIENTS_DEPTH_MAX, call->arena, found);
    FOR_EACH (dir, dirs) {
        const Client *client = client_read(*dir, call->arena, found);
        if (client && text_equal(client->id, id))
            return *dir;
    }
    problems_pass_failures(problems, found);
    return NULL;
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
