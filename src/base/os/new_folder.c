#include "base/os/new_folder.h"

#include "base/os/folder_guard.h"
#include "base/os/folder_lock.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define STAGING ".geoloop-tmp-"
#define WHOLE ".geoloop-whole-"

struct NewFolder {
    char *name; /* as the user gave it */
    char *path;
    char *staging;
    char *last; /* the file that was added last */
    char *place;
    FolderAccess access;
    FolderGuard *guard; /* of the staging folder */
    FolderLock *lock;   /* of a folder that was there already, so that only one fills it */
    bool in_place;      /* the working folder, which must not be renamed under the user's shell */
};

/* A name that is taken was moved by an earlier try. */
static bool move_up(const char *whole, const char *name, const char *path) {
    g_autofree char *from = g_build_filename(whole, name, NULL);
    g_autofree char *to = g_build_filename(path, name, NULL);
    return fs_exists(to) || !fs_exists(from) || rename(from, to) == 0;
}

/* The working folder is filled in steps. The staging folder is renamed ".geoloop-whole-LAST", which
 * commits it; then its files move up, LAST after all the others. That can be repeated. */
static bool finish_filling(const char *path, const char *entry, Problems *problems) {
    g_autofree char *whole = g_build_filename(path, entry, NULL);
    const char *last = entry + strlen(WHOLE);
    if (!fs_sync_parent(whole, problems))
        return false;
    g_autoptr(GDir) staged = g_dir_open(whole, 0, NULL);
    bool moved = staged != NULL;
    for (const char *name; moved && (name = g_dir_read_name(staged));)
        moved = strcmp(name, last) == 0 || move_up(whole, name, path);
    if (!((moved || fs_fail(problems, "fill", path)) && fs_sync_parent(whole, problems) &&
          (move_up(whole, last, path) || fs_fail(problems, "fill", path)) &&
          fs_sync_parent(whole, problems)))
        return false;
    fs_remove_tree(whole);
    return true;
}

bool new_folder_check(const char *path, Problems *problems) {
    if (!fs_exists(path))
        return true;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    bool empty = folder != NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (g_str_has_prefix(name, WHOLE))
            return finish_filling(path, name, problems) && fs_refuse_existing(problems, path);
        empty &= g_str_has_prefix(name, STAGING);
    }
    return empty || fs_refuse_existing(problems, path);
}

/* What an interrupted filling left would stand in the way of a rename. */
static void remove_leftovers(const NewFolder *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder->path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder->path, name, NULL);
        if (g_str_has_prefix(name, STAGING))
            fs_remove_tree(path);
    }
}

NewFolder *new_folder_begin(const char *path, FolderAccess access, Problems *problems) {
    g_autoptr(NewFolder) folder = g_new0(NewFolder, 1);
    folder->name = g_strdup(path);
    folder->path = fs_real_path(path);
    folder->access = access;
    if (fs_is_folder(path) && !(folder->lock = folder_lock_exclusive(path, problems)))
        return NULL;
    if (!new_folder_check(path, problems) || !fs_make_parent(folder->path, problems))
        return NULL;
    if (folder->lock)
        remove_leftovers(folder);
    g_autofree char *here = fs_real_path(".");
    g_autofree char *parent = g_path_get_dirname(folder->path);
    folder->in_place = strcmp(here, folder->path) == 0;
    g_autofree char *staging =
        g_build_filename(folder->in_place ? here : parent, STAGING "XXXXXX", NULL);
    mode_t mode = access;
    if (!folder_guard_allows(staging, &mode) || !g_mkdtemp_full(staging, (int)mode)) {
        fs_fail(problems, "create", path);
        return NULL;
    }
    folder->guard = folder_guard_new(staging);
    folder->staging = g_steal_pointer(&staging);
    return g_steal_pointer(&folder);
}

const char *new_folder_staging(const NewFolder *folder) {
    return folder->staging;
}

const char *new_folder_place(NewFolder *folder, const char *name) {
    g_free(folder->last);
    g_free(folder->place);
    folder->last = g_strndup(name, strcspn(name, "/"));
    return folder->place = g_build_filename(folder->staging, name, NULL);
}

bool new_folder_add(NewFolder *folder, const char *name, const char *bytes, size_t length,
                    Problems *problems) {
    return fs_publish_bytes(new_folder_place(folder, name), FS_CREATE, bytes, length, problems);
}

static bool fill_in_place(NewFolder *folder, Problems *problems) {
    g_autofree char *entry = g_strconcat(WHOLE, folder->last, NULL);
    g_autofree char *whole = g_build_filename(folder->path, entry, NULL);
    /* A shared folder may be someone else's, or have no modes to set. */
    if (folder->access == FOLDER_PRIVATE)
        chmod(folder->path, FOLDER_PRIVATE);
    if (rename(folder->staging, whole) != 0)
        return fs_fail(problems, "fill", folder->name);
    g_clear_pointer(&folder->staging, g_free);
    return finish_filling(folder->path, entry, problems);
}

bool new_folder_commit(NewFolder *folder, Problems *problems) {
    if (folder->in_place)
        return fill_in_place(folder, problems);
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
    folder_guard_free(folder->guard);
    folder_unlock(folder->lock);
    g_free(folder->staging);
    g_free(folder->place);
    g_free(folder->last);
    g_free(folder->path);
    g_free(folder->name);
    g_free(folder);
}
