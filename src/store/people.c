#include "store/people.h"

#include "base/os/probe.h"
#include "store/json_file.h"

#include <sys/stat.h>

#define TEAM_FOLDER ".team"

static char *path_in(const char *folder) {
    return g_build_filename(folder, TEAM_FOLDER, "people.json", NULL);
}

bool people_are_at(const char *folder) {
    g_autofree char *path = path_in(folder);
    return probe_is_file(path);
}

People *people_read(const char *folder, Arena *arena, Problems *problems) {
    if (!people_are_at(folder)) {
        People *nobody = ARENA_NEW(arena, People, 1);
        nobody->format = PEOPLE_FORMAT;
        return nobody;
    }
    People *people = json_file_read(arena_take(arena, path_in(folder)), &PEOPLE_SHAPE,
                                    PEOPLE_FORMAT, arena, problems);
    const char *kept = arena_strdup(arena, folder);
    for (size_t i = 0; people && i < people->people.count; i++)
        people->people.items[i].folder = kept;
    return people;
}

FolderLock *people_lock(const char *folder, Problems *problems) {
    g_autofree char *dir = g_build_filename(folder, TEAM_FOLDER, NULL);
    bool ready = fs_make_folder(dir, problems) &&
                 (chmod(dir, S_IRWXU) == 0 || fs_fail(problems, "protect", dir));
    return ready ? folder_lock_exclusive(dir, problems) : NULL;
}

bool people_write(const People *people, const char *folder, Problems *problems) {
    g_autofree char *path = path_in(folder);
    return json_file_write(path, &PEOPLE_SHAPE, people, problems);
}
