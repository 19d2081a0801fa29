#include "store/kept_lists.h"

#include "base/os/fs.h"
#include "store/bag.h"

#include <glib/gstdio.h>
#include <utime.h>

#define KEPT_PREFIX "k"

enum { SHORT_BYTES_MAX = 1200, DIGEST_LETTERS = 24, KEPT_BYTES_MAX = 16 * 1000 * 1000 };
/* A list is removed once no page has linked to it for this long. */
enum { UNUSED_SECONDS_MAX = 90 * 24 * 60 * 60 };

static const char *path_of(const char *run_dir, const char *name, Arena *arena) {
    return arena_printf(arena, "%s/lists.cache/%s", run_dir, name);
}

static bool is_kept_name(const char *name) {
    return g_str_has_prefix(name, KEPT_PREFIX) &&
           !name[strspn(name, KEPT_PREFIX "0123456789abcdef")];
}

static void remove_unused(const char *folder) {
    int64_t now = g_get_real_time() / G_USEC_PER_SEC;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        if (is_kept_name(name) && g_stat(path, &status) == 0 &&
            now - status.st_mtime > UNUSED_SECONDS_MAX)
            (void)g_unlink(path);
    }
}

/* A page keeps many lists at once, so the folder is looked through only for the first in an hour.
 */
static bool keep_new(const char *path, const char *code) {
    g_autofree char *folder = g_path_get_dirname(path);
    GStatBuf status;
    if (g_stat(folder, &status) == 0 &&
        g_get_real_time() / G_USEC_PER_SEC - status.st_mtime > 60 * 60)
        remove_unused(folder);
    g_autoptr(Problems) ignored = problems_new();
    return fs_make_parent(path, ignored) &&
           fs_publish_bytes(path, FS_REPLACE, code, strlen(code), ignored);
}

const char *kept_lists_shorten(const char *run_dir, const char *code, Arena *arena) {
    if (strlen(code) <= SHORT_BYTES_MAX || bag_holds_folder(run_dir))
        return code;
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, code, -1);
    const char *name = arena_printf(arena, KEPT_PREFIX "%.*s", DIGEST_LETTERS, digest);
    const char *path = path_of(run_dir, name, arena);
    return g_utime(path, NULL) == 0 || keep_new(path, code) ? name : code;
}

const char *kept_lists_resolve(const char *run_dir, const char *name, Arena *arena) {
    if (!is_kept_name(name))
        return name;
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(GString) code = fs_read_file(path_of(run_dir, name, arena), KEPT_BYTES_MAX, ignored);
    return code ? arena_strdup(arena, code->str) : name;
}
