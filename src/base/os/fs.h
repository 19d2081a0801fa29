/* All access to files goes through here, so that tests can make it fail. Whatever these functions
 * say they wrote is on disk when they return. */
#pragma once

#include "base/list.h"
#include "base/problems.h"

#include <stdint.h>
#include <sys/types.h>

/* A file descriptor, or -1. With g_auto it closes itself. */
typedef int Fd;
void fs_close(Fd fd);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(Fd, fs_close, -1)

/* Reports errno as a failure to `verb` the path. Returns false. */
bool fs_fail(Problems *problems, const char *verb, const char *path);
/* Reports that `path` is taken. Returns false. */
bool fs_refuse_existing(Problems *problems, const char *path);
bool fs_refuse_large(Problems *problems, const char *path, size_t limit);

/* Whether a relative path stays inside its folder on any system, and can stand on a line of text:
 * UTF-8 with no empty, "." or ".." part, no backslash and no control character. */
bool fs_is_plain_path(const char *path);
/* The sorted paths, from `folder`, of all under it but folders. Links are not followed. */
bool fs_list_tree(const char *folder, TextList *names, Arena *arena, Problems *problems);

/* True for anything at that path, a broken link included. */
bool fs_exists(const char *path);
bool fs_is_folder(const char *path);
/* The absolute path with links followed, whether or not its last parts exist. Caller frees. */
char *fs_real_path(const char *path);
/* The way from `folder` to `path`, like "../september". Caller frees. */
char *fs_relative_path(const char *path, const char *folder);
/* Whether both name the same place, and whether `path` is `folder` or lies under it. */
bool fs_is_same(const char *path, const char *other);
bool fs_is_inside(const char *path, const char *folder);
/* An absolute path, made relative where it lies under the current folder. Caller frees. */
char *fs_path_from_here(const char *real);
/* The nearest folder that `path` is, or lies in, and that passes `test`: as fs_path_from_here
 * gives it, or NULL. */
char *fs_find_above(const char *path, bool (*test)(const char *dir));
/* The first free of "path", "path-2", "path-3"…, each followed by `ending`. Caller frees. */
char *fs_free_path(const char *path, const char *ending);

/* "-" stands for standard input wherever a file is read. */
bool fs_is_stdin(const char *path);
/* What to call `path` in a message. */
const char *fs_display_name(const char *path);
Fd fs_open_input(const char *path, Problems *problems);
/* A whole file of at most `limit` bytes. */
GString *fs_read_file(const char *path, size_t limit, Problems *problems);

/* These set errno and report nothing. A read is short only at the end of the file. */
ssize_t fs_read(Fd fd, void *buffer, size_t length);
ssize_t fs_read_at(Fd fd, void *buffer, size_t length, int64_t offset);
bool fs_write(Fd fd, const void *bytes, size_t length);
/* Writes the `length` bytes at `offset` in `from`. */
bool fs_copy(Fd from, int64_t offset, int64_t length, Fd to);
int64_t fs_size(Fd fd);
bool fs_sync(Fd fd);
bool fs_sync_folder(Fd fd);
bool fs_truncate(Fd fd, int64_t length);

/* A nameless file in the temporary folder, which goes when it is closed. */
Fd fs_open_scratch(Problems *problems);

/* Makes a folder and any missing parents, as far as base/os/folder_guard.h allows. */
bool fs_make_folder(const char *path, Problems *problems);
bool fs_make_parent(const char *path, Problems *problems);
/* Makes the creation, renaming or removal of `path` durable. */
bool fs_sync_parent(const char *path, Problems *problems);
bool fs_remove(const char *path, Problems *problems);
/* Removes what it can. For cleaning up the program's own temporary files. */
void fs_remove_tree(const char *path);

typedef enum {
    FS_CREATE,  /* refuses a path that is taken, and makes missing parents */
    FS_REPLACE, /* only under the folder's lock */
} FsMode;

/* Writes a file's contents to `fd`. On failure it leaves errno set. */
typedef bool (*FsFill)(Fd fd, const void *context);

/* Makes a file that appears whole or not at all: write a temporary, sync, rename, sync. */
bool fs_publish(const char *path, FsMode mode, FsFill fill, const void *context,
                Problems *problems);
bool fs_publish_bytes(const char *path, FsMode mode, const char *bytes, size_t length,
                      Problems *problems);
