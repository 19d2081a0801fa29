#include "base/os/probe.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_refusal(int error) {
    return error == EACCES || error == EPERM;
}

static bool is_failure(int error) {
    return error && !is_refusal(error) && error != ENOENT && error != ENOTDIR && error != ELOOP &&
           error != ENAMETOOLONG;
}

bool probe_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? S_ISREG(status.st_mode) : is_failure(errno);
}

bool probe_has_bytes(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && status.st_size > 0;
}

bool probe_is_forbidden(const char *path) {
    return access(path, R_OK) != 0 && is_refusal(errno);
}

GString *probe_read_file(const char *path, size_t limit, Problems *problems) {
    if (!probe_is_file(path) || probe_is_forbidden(path))
        return NULL;
    g_autoptr(Problems) found = problems_new();
    GString *text = fs_read_file(path, limit, found);
    problems_pass_failures(problems, found);
    return text;
}

/* GDir cannot tell a listing that broke off from one that ended. */
TextList probe_list_folders(const char *dir, Arena *arena, Problems *problems) {
    TextList folders = {0};
    DIR *listing = opendir(dir);
    while (listing) {
        errno = 0;
        const struct dirent *entry = readdir(listing);
        if (!entry)
            break;
        if (entry->d_name[0] == '.')
            continue;
        g_autofree char *child = text_equal(dir, ".") ? g_strdup(entry->d_name)
                                                      : g_build_filename(dir, entry->d_name, NULL);
        struct stat status;
        bool is_seen = lstat(child, &status) == 0;
        if (is_seen && S_ISDIR(status.st_mode))
            *LIST_ADD(arena, folders) = arena_strdup(arena, child);
        else if (!is_seen && is_failure(errno))
            fs_fail(problems, "look at", child);
    }
    if (is_failure(errno))
        fs_fail(problems, "list", dir);
    if (listing)
        closedir(listing);
    return text_list_sorted(folders, arena);
}
