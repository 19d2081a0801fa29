#include "base/os/scratch.h"

#include <fcntl.h>

Scratch *scratch_new(Problems *problems) {
    g_autofree char *parent = fs_real_path(g_get_tmp_dir());
    g_autofree char *path = g_build_filename(parent, "geoloop-XXXXXX", NULL);
    if (!g_mkdtemp(path)) {
        fs_fail(problems, "make a temporary folder in", parent);
        return NULL;
    }
    Scratch *scratch = g_new(Scratch, 1);
    scratch->path = g_steal_pointer(&path);
    return scratch;
}

void scratch_free(Scratch *scratch) {
    if (!scratch)
        return;
    fs_remove_tree(scratch->path);
    g_free(scratch->path);
    g_free(scratch);
}

Fd scratch_create(const Scratch *scratch, const char *name) {
    g_autofree char *path = g_build_filename(scratch->path, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return -1;
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
}

bool scratch_add(const Scratch *scratch, const char *name, const Spool *bytes, Problems *problems) {
    g_auto(Fd) fd = scratch_create(scratch, name);
    return (fd >= 0 && spool_write_to(bytes, fd)) ||
           fs_fail(problems, "write a temporary file in", g_get_tmp_dir());
}
