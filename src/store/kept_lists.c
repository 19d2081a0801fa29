#include "store/kept_lists.h"

#include "base/os/fs.h"
#include "store/bag.h"

#define KEPT_PREFIX "k"

enum { SHORT_BYTES_MAX = 1200, DIGEST_LETTERS = 24, KEPT_BYTES_MAX = 16 * 1000 * 1000 };

static const char *path_of(const char *run_dir, const char *name, Arena *arena) {
    return arena_printf(arena, "%s/lists.cache/%s", run_dir, name);
}

const char *kept_lists_shorten(const char *run_dir, const char *code, Arena *arena) {
    if (strlen(code) <= SHORT_BYTES_MAX || bag_holds_folder(run_dir))
        return code;
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, code, -1);
    const char *name = arena_printf(arena, KEPT_PREFIX "%.*s", DIGEST_LETTERS, digest);
    const char *path = path_of(run_dir, name, arena);
    g_autoptr(Problems) ignored = problems_new();
    bool is_kept =
        fs_exists(path) || (fs_make_parent(path, ignored) &&
                            fs_publish_bytes(path, FS_REPLACE, code, strlen(code), ignored));
    return is_kept ? name : code;
}

const char *kept_lists_resolve(const char *run_dir, const char *name, Arena *arena) {
    if (!g_str_has_prefix(name, KEPT_PREFIX) || name[strspn(name, KEPT_PREFIX "0123456789abcdef")])
        return name;
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(GString) code = fs_read_file(path_of(run_dir, name, arena), KEPT_BYTES_MAX, ignored);
    return code ? arena_strdup(arena, code->str) : name;
}
