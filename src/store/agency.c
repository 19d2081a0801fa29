#include "store/agency.h"

#include "base/os/probe.h"
#include "store/client.h"
#include "store/json_file.h"

static const char *file_in(const char *dir, Arena *arena) {
    return arena_take(arena, g_build_filename(dir, AGENCY_FILE, NULL));
}

const char *agency_locate(const char *dir, Arena *arena) {
    const char *folder = arena_take(arena, fs_real_path(dir));
    for (int level = 0; level <= CLIENTS_DEPTH_MAX; level++) {
        if (probe_is_file(file_in(folder, arena)))
            return folder;
        folder = arena_take(arena, g_path_get_dirname(folder));
    }
    return NULL;
}

const char *agency_base_of_run(const char *run_dir, Arena *arena, Problems *problems) {
    /* Whoever reads the run's history has told of a link that leads nowhere. */
    g_autoptr(Problems) found = problems_new();
    char *client = client_follow_link(run_dir, found);
    if (!problems_pass_failures(problems, found))
        return NULL;
    client = client ? client : client_locate(run_dir);
    g_autofree char *real = fs_real_path(run_dir);
    return arena_take(arena, client ? client : g_path_get_dirname(real));
}

Agency *agency_read(const char *dir, Arena *arena, Problems *problems) {
    const char *folder = agency_locate(dir, arena);
    if (folder)
        return json_file_read(file_in(folder, arena), &AGENCY_SHAPE, AGENCY_FORMAT, arena,
                              problems);
    Agency *blank = ARENA_NEW(arena, Agency, 1);
    blank->format = AGENCY_FORMAT;
    return blank;
}

Agency *agency_read_for_run(const char *run_dir, Arena *arena, Problems *problems) {
    const char *base = agency_base_of_run(run_dir, arena, problems);
    return base ? agency_read(base, arena, problems) : NULL;
}

bool agency_write(const Agency *agency, const char *dir, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    return json_file_write(file_in(dir, arena), &AGENCY_SHAPE, agency, problems);
}

bool agency_remove(const char *dir, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    const char *path = file_in(dir, arena);
    return (!probe_is_file(path) || fs_remove(path, problems)) && fs_sync_parent(path, problems);
}
