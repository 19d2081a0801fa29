#include "web/http/team.h"

#include "base/text.h"
#include "store/client.h"
#include "store/people.h"

struct Team {
    char *folder;
    char *public_url;
    Attempts *attempts;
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
    *team = (Team){fs_real_path(folder), g_strdup(public_url), attempts_new()};
    return team;
}

void team_free(Team *team) {
    if (!team)
        return;
    attempts_free(team->attempts);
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

Attempts *team_attempts(const Team *team) {
    return team->attempts;
}
