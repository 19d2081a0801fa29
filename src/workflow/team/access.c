#include "workflow/team/access.h"

#include "base/text.h"
#include "workflow/client/history.h"

static const char *id_of_client(const char *dir, Arena *arena) {
    g_autoptr(Problems) ignored = problems_new();
    const Client *client = client_is_at(dir) ? client_read(dir, arena, ignored) : NULL;
    return client ? client->id : NULL;
}

bool access_covers(const Person *person, const char *id, const char *dir) {
    g_autoptr(Arena) arena = arena_new();
    FOR_EACH (granted, person->clients) {
        if (!text_equal(granted->id, id))
            continue;
        g_autofree char *last_seen = g_build_filename(person->folder, granted->dir, NULL);
        if (fs_is_same(last_seen, dir) || !text_equal(id_of_client(last_seen, arena), id))
            return true;
    }
    return person->has_all_clients;
}

/* A run that merely lies in a client's folder is not one of its cycles. */
static bool covers_cycle(const Person *person, const char *client_dir, const char *run_dir) {
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(History) history = client_dir ? history_of_client(client_dir, &(Job){ignored}) : NULL;
    return history && cycles_find_dir(history->cycles, run_dir) >= 0 &&
           access_covers(person, history->client->id, client_dir);
}

static bool covers_folder(const Person *person, const char *dir) {
    g_autoptr(Arena) arena = arena_new();
    if (!run_is_at(dir))
        return access_covers(person, id_of_client(dir, arena), dir);
    g_autoptr(Problems) ignored = problems_new();
    return covers_cycle(person, arena_take(arena, client_locate(dir)), dir) ||
           covers_cycle(person, arena_take(arena, client_follow_link(dir, ignored)), dir);
}

Role access_role_at(const Person *person, const char *dir) {
    return person->has_all_clients || (dir && covers_folder(person, dir)) ? person->role
                                                                          : ROLE_NONE;
}
