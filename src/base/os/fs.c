#include "base/os/fs.h"

#include "base/os/folder_guard.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { COPY_SIZE = 256 * 1024, LINKS_MAX = 40, PLAIN_PATH_MAX = 1024 };

void fs_close(Fd fd) {
    int error = errno;
    if (fd >= 0)
        close(fd);
    errno = error;
}

static const char *remedy_for(int error) {
    switch (error) {
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
        return "Free some disk space, then run the command again.";
    case EACCES:
    case EPERM:
    case EROFS:
        return "Check the permissions there, or use a folder of your own.";
    case ENOENT:
        return "If a folder was renamed or moved meanwhile, run the command again where it is now.";
    case ENOTDIR:
    case EISDIR:
    case ENAMETOOLONG:
    case ELOOP:
        return "Check each part of that path.";
    default:
        return "Check the disk or the connection to it, then run the command again.";
    }
}

bool fs_fail(Problems *problems, const char *verb, const char *path) {
    int error = errno;
    return problems_add(problems, RULE_IO, IN_FILE(path), "Cannot %s it: %s.\n%s", verb,
                        g_strerror(error), remedy_for(error));
}

bool fs_refuse_existing(Problems *problems, const char *path) {
    return problems_add(problems, RULE_OUTPUT_EXISTS, IN_FILE(path),
                        "%s already exists, and nothing is ever overwritten.\n"
                        "Choose a new name, or move the old one away.",
                        QUOTE(path));
}

bool fs_refuse_large(Problems *problems, const char *path, size_t limit) {
    bool small = limit >> 20 == 0;
    return problems_add(
        problems, RULE_LIMIT, IN_FILE(path),
        "The file is larger than %zu %s.\nCheck that it is the right file, or make it smaller.",
        small ? limit / 1000 : limit >> 20, small ? "KB" : "MiB");
}

bool fs_is_plain_path(const char *path) {
    if (strlen(path) > PLAIN_PATH_MAX || !g_utf8_validate(path, -1, NULL) || strchr(path, '\\'))
        return false;
    for (const char *at = path; *at;)
        if (text_is_control(text_next(&at)) || g_ascii_iscntrl(at[-1]))
            return false;
    for (const char *part = path;; part++) {
        size_t length = strcspn(part, "/");
        if (length > NAME_MAX || (length <= 2 && strspn(part, ".") == length))
            return false;
        part += length;
        if (!*part)
            return true;
    }
}

static bool list_under(const char *folder, const char *prefix, TextList *names, Arena *arena,
                       Problems *problems) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!listing)
        return fs_fail(problems, "list", folder);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        struct stat status;
        if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode))
            *LIST_ADD(arena, *names) = arena_printf(arena, "%s%s", prefix, name);
        else if (!list_under(path, arena_printf(arena, "%s%s/", prefix, name), names, arena,
                             problems))
            return false;
    }
    return true;
}

bool fs_list_tree(const char *folder, TextList *names, Arena *arena, Problems *problems) {
    TextList found = {0};
    bool listed = list_under(folder, "", &found, arena, problems);
    *names = text_list_sorted(found, arena);
    return listed;
}

bool fs_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool fs_is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static char *resolve(const char *path, int links_left) {
    char *real = realpath(path, NULL);
    if (real)
        return real;
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *parent = g_path_get_dirname(whole);
    g_autofree char *folder = resolve(parent, links_left);
    g_autofree char *target = links_left ? g_file_read_link(whole, NULL) : NULL;
    g_autofree char *name = g_path_get_basename(whole);
    if (!target)
        return g_build_filename(folder, name, NULL);
    g_autofree char *followed = g_canonicalize_filename(target, folder);
    return resolve(followed, links_left - 1);
}

char *fs_real_path(const char *path) {
    return resolve(path, LINKS_MAX);
}

char *fs_relative_path(const char *path, const char *folder) {
    g_autofree char *real_path = fs_real_path(path);
    g_autofree char *real_folder = fs_real_path(folder);
    g_auto(GStrv) to = g_strsplit(real_path, "/", -1);
    g_auto(GStrv) from = g_strsplit(real_folder, "/", -1);
    size_t shared = 0;
    while (to[shared] && text_equal(to[shared], from[shared]))
        shared++;
    GString *way = g_string_new("");
    for (size_t i = shared; from[i] && *from[i]; i++)
        g_string_append(way, "/..");
    for (size_t i = shared; to[i]; i++)
        g_string_append_printf(way, "/%s", to[i]);
    return g_string_free(way->len > 1 ? g_string_erase(way, 0, 1) : g_string_assign(way, "."),
                         FALSE);
}

bool fs_is_same(const char *path, const char *other) {
    g_autofree char *way = fs_relative_path(path, other);
    return text_equal(way, ".");
}

bool fs_is_inside(const char *path, const char *folder) {
    g_autofree char *way = fs_relative_path(path, folder);
    return !text_equal(way, "..") && !g_str_has_prefix(way, "../");
}

char *fs_path_from_here(const char *real) {
    g_autofree char *here = fs_real_path(".");
    size_t length = strlen(here);
    if (strncmp(real, here, length) != 0 || (real[length] && real[length] != '/'))
        return g_strdup(real);
    return g_strdup(real[length] ? real + length + 1 : ".");
}

char *fs_find_above(const char *path, bool (*test)(const char *dir)) {
    g_autofree char *dir = fs_real_path(path);
    while (!test(dir)) {
        char *slash = strrchr(dir, '/');
        if (slash == dir)
            return NULL;
        *slash = '\0';
    }
    return fs_path_from_here(dir);
}

char *fs_free_path(const char *path, const char *ending) {
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    char *candidate = g_strdup_printf("%.*s%s", (int)length, path, ending);
    for (unsigned n = 2; fs_exists(candidate); n++) {
        g_free(candidate);
        candidate = g_strdup_printf("%.*s-%u%s", (int)length, path, n, ending);
    }
    return candidate;
}

bool fs_is_stdin(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *fs_display_name(const char *path) {
    return fs_is_stdin(path) ? "standard input" : path;
}

Fd fs_open_input(const char *path, Problems *problems) {
    if (!fs_is_stdin(path) && fs_is_folder(path)) {
        problems_add(problems, RULE_INPUT_MISSING, IN_FILE(path),
                     "%s is a folder, and a file is needed.\nName the file inside it.",
                     QUOTE(path));
        return -1;
    }
    Fd fd = fs_is_stdin(path) ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0 && (errno == ENOENT || errno == ENOTDIR))
        problems_add(problems, RULE_INPUT_MISSING, IN_FILE(path),
                     "There is no file %s.\nCheck the name, and the folder that you are in.",
                     QUOTE(path));
    else if (fd < 0)
        fs_fail(problems, "open", fs_display_name(path));
    return fd;
}

GString *fs_read_file(const char *path, size_t limit, Problems *problems) {
    g_auto(Fd) fd = fs_open_input(path, problems);
    if (fd < 0)
        return NULL;
    g_autoptr(GString) text = g_string_new("");
    g_autofree char *buffer = g_malloc(COPY_SIZE);
    ssize_t got = 0;
    while (text->len <= limit && (got = fs_read(fd, buffer, COPY_SIZE)) > 0)
        g_string_append_len(text, buffer, got);
    if (got < 0)
        fs_fail(problems, "read", fs_display_name(path));
    else if (text->len > limit)
        fs_refuse_large(problems, fs_display_name(path), limit);
    else
        return g_steal_pointer(&text);
    return NULL;
}

/* A negative offset reads from the file's own position. */
ssize_t fs_read_at(Fd fd, void *buffer, size_t length, int64_t offset) {
    size_t done = 0;
    while (done < length) {
        char *rest = (char *)buffer + done;
        ssize_t got = offset < 0 ? read(fd, rest, length - done)
                                 : pread(fd, rest, length - done, offset + (int64_t)done);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return -1;
        done += (size_t)MAX(got, 0);
    }
    return (ssize_t)done;
}

ssize_t fs_read(Fd fd, void *buffer, size_t length) {
    return fs_read_at(fd, buffer, length, -1);
}

bool fs_write(Fd fd, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t put = write(fd, (const char *)bytes + done, length - done);
        if (put < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(put, 0);
    }
    return true;
}

bool fs_copy(Fd from, int64_t offset, int64_t length, Fd to) {
    g_autofree char *buffer = g_malloc(COPY_SIZE);
    for (int64_t done = 0; done < length;) {
        ssize_t got =
            fs_read_at(from, buffer, (size_t)MIN(length - done, COPY_SIZE), offset + done);
        if (got == 0)
            errno = EIO;
        if (got <= 0 || !fs_write(to, buffer, (size_t)got))
            return false;
        done += got;
    }
    return true;
}

int64_t fs_size(Fd fd) {
    struct stat status;
    return fstat(fd, &status) == 0 ? status.st_size : -1;
}

bool fs_sync(Fd fd) {
    return portable_sync(fd);
}

bool fs_sync_folder(Fd fd) {
    /* EINVAL: a file system that has no way to sync a folder. */
    return fs_sync(fd) || errno == EINVAL;
}

bool fs_truncate(Fd fd, int64_t length) {
    return ftruncate(fd, length) == 0;
}

Fd fs_open_scratch(Problems *problems) {
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "geoloop-XXXXXX", NULL);
    Fd fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0)
        fs_fail(problems, "make a temporary file in", g_get_tmp_dir());
    else
        unlink(path);
    return fd;
}

bool fs_sync_parent(const char *path, Problems *problems) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_auto(Fd) fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return (fd >= 0 && fs_sync_folder(fd)) || fs_fail(problems, "sync", folder);
}

static bool is_empty_folder(const char *path) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    return folder && !g_dir_read_name(folder);
}

bool fs_make_folder(const char *path, Problems *problems) {
    if (fs_is_folder(path)) {
        /* An empty folder may have been made just before a crash, so its parent is synced again.
         * That may fail, as the parent need not be readable. */
        g_autoptr(Problems) ignored = problems_new();
        if (is_empty_folder(path))
            fs_sync_parent(path, ignored);
        return true;
    }
    mode_t mode = 0777;
    if (!folder_guard_allows(path, &mode)) {
        errno = ENOENT;
        return fs_fail(problems, "write in", path);
    }
    if (!fs_make_parent(path, problems))
        return false;
    if (mkdir(path, mode) == 0)
        return fs_sync_parent(path, problems);
    if (errno != EEXIST)
        return fs_fail(problems, "create", path);
    return fs_is_folder(path) || fs_refuse_existing(problems, path);
}

bool fs_make_parent(const char *path, Problems *problems) {
    g_autofree char *parent = g_path_get_dirname(path);
    return strcmp(parent, path) == 0 || fs_make_folder(parent, problems);
}

bool fs_remove(const char *path, Problems *problems) {
    return unlink(path) == 0 ? fs_sync_parent(path, problems) : fs_fail(problems, "remove", path);
}

void fs_remove_tree(const char *path) {
    if (unlink(path) == 0)
        return;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        fs_remove_tree(child);
    }
    rmdir(path);
}

static bool put_in_place(const char *temporary, const char *path, FsMode mode) {
    if (mode == FS_CREATE && link(temporary, path) == 0) {
        unlink(temporary);
        return true;
    }
    /* A memory stick or a shared folder may have no hard links, and there a test for an existing
     * file has to do. */
    if (mode == FS_CREATE && fs_exists(path)) {
        errno = EEXIST;
        return false;
    }
    return rename(temporary, path) == 0;
}

/* A replacement has a fixed name, so that one left by a crash is reused by the next. */
static Fd open_temporary(char *temporary, const char *path, FsMode mode) {
    if (mode == FS_CREATE)
        return g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    struct stat old;
    unlink(temporary);
    return open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                stat(path, &old) == 0 ? old.st_mode & 0777 : 0666);
}

bool fs_publish(const char *path, FsMode mode, FsFill fill, const void *context,
                Problems *problems) {
    if (mode == FS_CREATE && fs_exists(path))
        return fs_refuse_existing(problems, path);
    if (mode == FS_CREATE && !fs_make_parent(path, problems))
        return false;
    g_autofree char *temporary =
        g_strconcat(path, mode == FS_CREATE ? ".tmp-XXXXXX" : ".tmp", NULL);
    g_auto(Fd) fd = open_temporary(temporary, path, mode);
    if (fd < 0)
        return fs_fail(problems, "create", path);
    if (fill(fd, context) && fs_sync(fd) && put_in_place(temporary, path, mode))
        return fs_sync_parent(path, problems);
    if (errno == EEXIST)
        fs_refuse_existing(problems, path);
    else
        fs_fail(problems, "write", path);
    unlink(temporary);
    return false;
}

static bool fill_from_string(Fd fd, const void *context) {
    const GString *bytes = context;
    return fs_write(fd, bytes->str, bytes->len);
}

bool fs_publish_bytes(const char *path, FsMode mode, const char *bytes, size_t length,
                      Problems *problems) {
    GString view = {.str = (char *)bytes, .len = length};
    return fs_publish(path, mode, fill_from_string, &view, problems);
}
