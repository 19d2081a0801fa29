#include "base/new_folder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

struct NewFolder {
    char *name; /* as the user gave it */
    char *path;
    char *staging;
    bool in_place; /* the working folder, which a rename would pull from under the user's shell */
};

bool new_folder_check(const char *path, Problems *problems) {
    if (!fs_exists(path))
        return true;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    return (folder && !g_dir_read_name(folder)) || fs_refuse_existing(problems, path);
}

NewFolder *new_folder_begin(const char *path, FolderAccess access, Problems *problems) {
    g_autoptr(NewFolder) folder = g_new0(NewFolder, 1);
    folder->name = g_strdup(path);
    folder->path = fs_real_path(path);
    if (!new_folder_check(path, problems) || !fs_make_parent(folder->path, problems))
        return NULL;
    g_autofree char *here = fs_real_path(".");
    g_autofree char *parent = g_path_get_dirname(folder->path);
    folder->in_place = strcmp(here, folder->path) == 0;
    g_autofree char *staging =
        g_build_filename(folder->in_place ? here : parent, ".geoloop-tmp-XXXXXX", NULL);
    if (!g_mkdtemp_full(staging, (int)access)) {
        fs_fail(problems, "create", path);
        return NULL;
    }
    folder->staging = g_steal_pointer(&staging);
    return g_steal_pointer(&folder);
}

const char *new_folder_staging(const NewFolder *folder) {
    return folder->staging;
}

bool new_folder_add(NewFolder *folder, const char *name, const char *bytes, size_t length,
                    Problems *problems) {
    g_autofree char *path = g_build_filename(folder->staging, name, NULL);
    return fs_publish_bytes(path, FS_CREATE, bytes, length, problems);
}

static bool move_contents_up(NewFolder *folder, Problems *problems) {
    g_autoptr(GPtrArray) moved = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) staged = g_dir_open(folder->staging, 0, NULL);
    bool ok = staged != NULL;
    for (const char *name; ok && (name = g_dir_read_name(staged));) {
        g_autofree char *from = g_build_filename(folder->staging, name, NULL);
        g_autofree char *to = g_build_filename(folder->path, name, NULL);
        errno = EEXIST;
        ok = !fs_exists(to) && rename(from, to) == 0;
        if (ok)
            g_ptr_array_add(moved, g_steal_pointer(&to));
    }
    if (ok)
        return fs_sync_parent(folder->staging, problems);
    fs_fail(problems, "fill", folder->name);
    for (guint i = 0; i < moved->len; i++)
        fs_remove_tree(moved->pdata[i]);
    return false;
}

bool new_folder_commit(NewFolder *folder, Problems *problems) {
    if (folder->in_place)
        return move_contents_up(folder, problems);
    if (rename(folder->staging, folder->path) != 0)
        return errno == ENOTEMPTY || errno == EEXIST || errno == ENOTDIR
                   ? fs_refuse_existing(problems, folder->name)
                   : fs_fail(problems, "create", folder->name);
    g_clear_pointer(&folder->staging, g_free);
    return fs_sync_parent(folder->path, problems);
}

void new_folder_free(NewFolder *folder) {
    if (!folder)
        return;
    if (folder->staging)
        fs_remove_tree(folder->staging);
    g_free(folder->staging);
    g_free(folder->path);
    g_free(folder->name);
    g_free(folder);
}
