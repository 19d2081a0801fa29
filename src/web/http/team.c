#include "web/http/team.h"

#include "base/text.h"
#include "store/client.h"
#include "store/people.h"

#include <pthread.h>

/* Further addresses in one window share one count. */
enum { PEERS_MAX = 10000 };

struct Team {
    char *folder;
    char *public_url;
    pthread_mutex_t mutex; /* guards these two */
    GHashTable *attempts;  /* a count for each address */
    Micros window_began;
};

static bool check_folder(const char *folder, Problems *problems) {
    if (run_is_at(folder) || client_is_at(folder))
        return problems_add(problems, RULE_USAGE, IN_FILE(folder),
                            "A team shares a folder of clients, and this is one client or run.\n"
                            "Name the folder that holds your clients.");
    g_autoptr(Arena) arena = arena_new();
    const People *people = people_read(folder, arena, problems);
    return people &&
           (people_have_owner(people) ||
            problems_add(problems, RULE_NOT_ALLOWED, IN_FILE(folder),
                         "Nobody owns this workbench yet, so nobody could sign in.\nAdd an owner "
                         "of all clients with " NAME_OPERATION_ON("person.add", "NAME") "."));
}

static bool store_public_url(const char *folder, const char *public_url, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(FolderLock) lock = people_lock(folder, problems);
    People *people = lock ? people_read(folder, arena, problems) : NULL;
    if (!people || text_equal(people->public_url, public_url))
        return people != NULL;
    people->public_url = public_url;
    return people_write(people, folder, problems);
}

Team *team_open(const char *folder, const char *public_url, Problems *problems) {
    if (!check_folder(folder, problems) || !store_public_url(folder, public_url, problems))
        return NULL;
    Team *team = g_new(Team, 1);
    *team = (Team){fs_real_path(folder), g_strdup(public_url), PTHREAD_MUTEX_INITIALIZER,
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return team;
}

void team_free(Team *team) {
    if (!team)
        return;
    g_hash_table_unref(team->attempts);
    g_free(team->public_url);
    g_free(team->folder);
    g_free(team);
}

const char *team_folder(const Team *team) {
    return team->folder;
}

const char *team_public_url(const Team *team) {
    return team->public_url;
}

static unsigned *count_of(Team *team, const char *peer) {
    if (g_hash_table_size(team->attempts) >= PEERS_MAX &&
        !g_hash_table_contains(team->attempts, peer))
        peer = "";
    if (!g_hash_table_contains(team->attempts, peer))
        g_hash_table_insert(team->attempts, g_strdup(peer), g_new0(unsigned, 1));
    return g_hash_table_lookup(team->attempts, peer);
}

bool team_take_attempt(Team *team, const char *peer, Micros now) {
    pthread_mutex_lock(&team->mutex);
    if (ABS(now - team->window_began) >= SIGN_IN_WINDOW_MINUTES * MICROS_A_MINUTE) {
        g_hash_table_remove_all(team->attempts);
        team->window_began = now;
    }
    unsigned *count = count_of(team, peer);
    bool is_allowed = *count < SIGN_IN_FAILURES_MAX;
    *count += is_allowed;
    pthread_mutex_unlock(&team->mutex);
    return is_allowed;
}

void team_return_attempt(Team *team, const char *peer) {
    pthread_mutex_lock(&team->mutex);
    unsigned *count = count_of(team, peer);
    *count -= *count > 0;
    pthread_mutex_unlock(&team->mutex);
}
