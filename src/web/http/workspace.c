#include "web/http/workspace.h"

#include "base/text.h"

#include <sys/stat.h>

enum { DEPTH_MAX = 3 };

struct Shelf {
    Arena *arena;
    const char *dir;
    const Job *job;
    GPtrArray *desks;
};

static void close_desk(Desk *desk) {
    g_datalist_clear(&desk->kept);
    g_clear_pointer(&desk->study, study_free);
    g_clear_pointer(&desk->run, run_free);
}

Shelf *shelf_new(const char *dir, const Job *job) {
    Shelf *shelf = g_new(Shelf, 1);
    *shelf = (Shelf){arena_new(), .job = job,
                     .desks = g_ptr_array_new_with_free_func((GDestroyNotify)close_desk)};
    shelf->dir = arena_take(shelf->arena, fs_real_path(dir));
    return shelf;
}

void shelf_free(Shelf *shelf) {
    g_ptr_array_unref(shelf->desks);
    arena_free(shelf->arena);
    g_free(shelf);
}

const char *shelf_folder(const Shelf *shelf) {
    return run_is_at(shelf->dir) ? NULL : shelf->dir;
}

static Desk *desk_with_base(const Shelf *shelf, const char *base) {
    for (guint i = 0; i < shelf->desks->len; i++)
        if (text_equal(((Desk *)shelf->desks->pdata[i])->base, base))
            return shelf->desks->pdata[i];
    return NULL;
}

static char *base_of(const char *key) {
    g_autofree char *escaped = g_uri_escape_string(key, NULL, FALSE);
    return g_strconcat("/run/", escaped, NULL);
}

static int compare_desks(const void *a, const void *b) {
    return strcmp((*(Desk *const *)a)->name, (*(Desk *const *)b)->name);
}

Desk *shelf_add(Shelf *shelf, const char *dir) {
    g_autofree char *real = fs_real_path(dir);
    for (guint i = 0; i < shelf->desks->len; i++)
        if (text_equal(((Desk *)shelf->desks->pdata[i])->dir, real))
            return shelf->desks->pdata[i];
    g_autofree char *above =
        shelf_folder(shelf) ? g_strdup(shelf->dir) : g_path_get_dirname(shelf->dir);
    Desk *desk = ARENA_NEW(shelf->arena, Desk, 1);
    desk->dir = arena_strdup(shelf->arena, real);
    desk->name = arena_take(shelf->arena, fs_relative_path(real, above));
    const char *key = g_strdelimit(arena_strdup(shelf->arena, desk->name), "/", '~');
    for (; !desk->base || desk_with_base(shelf, desk->base);
         key = arena_printf(shelf->arena, "%s~", key))
        desk->base = arena_take(shelf->arena, base_of(key));
    g_ptr_array_add(shelf->desks, desk);
    g_ptr_array_sort(shelf->desks, compare_desks);
    return desk;
}

static void look_in(Shelf *shelf, const char *dir, int depth) {
    if (run_is_at(dir)) {
        shelf_add(shelf, dir);
        return;
    }
    g_autoptr(GDir) folder = depth < DEPTH_MAX ? g_dir_open(dir, 0, NULL) : NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(dir, name, NULL);
        if (name[0] != '.' && fs_is_folder(child) && !g_file_test(child, G_FILE_TEST_IS_SYMLINK))
            look_in(shelf, child, depth + 1);
    }
}

const GPtrArray *shelf_desks(Shelf *shelf) {
    look_in(shelf, shelf->dir, 0);
    return shelf->desks;
}

Desk *shelf_find(Shelf *shelf, const char *key) {
    g_autofree char *base = base_of(key);
    if (!desk_with_base(shelf, base))
        shelf_desks(shelf);
    return desk_with_base(shelf, base);
}

/* The files that never change in a run's life. */
static char *stamp_of(const char *dir) {
    static const char *const NAMES[] = {RUN_MANIFEST, RUN_PANEL};
    GString *stamp = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *path = g_build_filename(dir, NAMES[i], NULL);
        struct stat status;
        if (stat(path, &status) == 0)
            g_string_append_printf(stamp, "%ju %jd.%ld ", (uintmax_t)status.st_ino,
                                   (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    }
    return g_string_free(stamp, FALSE);
}

bool shelf_open(Shelf *shelf, Desk *desk) {
    g_autofree char *stamp = stamp_of(desk->dir);
    if (!text_equal(stamp, desk->stamp)) {
        close_desk(desk);
        desk->stamp = arena_strdup(shelf->arena, stamp);
    }
    if (desk->study)
        return study_refresh(desk->study);
    desk->run = run_open(desk->dir, shelf->job->problems);
    desk->study = desk->run ? study_open(desk->run, shelf->job) : NULL;
    if (!desk->study)
        close_desk(desk);
    return desk->study != NULL;
}
