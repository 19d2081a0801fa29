#include "base/os/nameless_file.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define DESCRIPTORS "/proc/self/fd"

Fd nameless_file_open(G_GNUC_UNUSED const char *path) {
#ifdef O_TMPFILE
    g_autofree char *folder = g_path_get_dirname(path);
    struct stat old;
    if (fs_is_folder(DESCRIPTORS) && stat(path, &old) == 0)
        return open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, old.st_mode & 0777);
#endif
    return -1;
}

/* A link cannot replace a file, so it goes by the name that any other replacement has. */
bool nameless_file_publish(Fd fd, const char *path, Problems *problems) {
    g_autofree char *self = g_strdup_printf(DESCRIPTORS "/%d", fd);
    g_autofree char *temporary = g_strconcat(path, ".tmp", NULL);
    unlink(temporary);
    if (linkat(AT_FDCWD, self, AT_FDCWD, temporary, AT_SYMLINK_FOLLOW) == 0 && fs_sync(fd) &&
        rename(temporary, path) == 0)
        return fs_sync_parent(path, problems);
    fs_fail(problems, "write", path);
    unlink(temporary);
    return false;
}
