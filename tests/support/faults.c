/* An LD_PRELOAD library that spoils one file operation of the program under test.
 *
 *   FAULT_AT     which operation, counting from 1; unset for none
 *   FAULT_KIND   kill, eio (that operation fails), enospc (it and every later write fail),
 *                or slow (nothing fails, but every read at an offset takes a while)
 *   FAULT_TRACE  a file that gets a line "OPERATION PATH" for each one
 *
 * A spoilt write first stores half of its bytes, as a real one may. */
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static atomic_long operations;
static atomic_bool disk_full;

static bool kind_is(const char *kind) {
    const char *chosen = getenv("FAULT_KIND");
    return chosen && strcmp(chosen, kind) == 0;
}

/* stdio does not come back through the functions replaced here. */
static void trace(const char *operation, const char *path) {
    const char *name = getenv("FAULT_TRACE");
    FILE *file = name ? fopen(name, "ae") : NULL;
    if (!file)
        return;
    fprintf(file, "%s %s\n", operation, path);
    fclose(file);
}

static bool is_due(const char *operation, const char *path) {
    trace(operation, path);
    const char *at = getenv("FAULT_AT");
    return at && ++operations == strtol(at, NULL, 10);
}

/* Pipes, terminals and sanitizer reports are not file operations. */
static bool is_due_on(const char *operation, int fd) {
    char link_path[64];
    char path[PATH_MAX] = "";
    snprintf(link_path, sizeof link_path, "/proc/self/fd/%d", fd);
    if (fd <= STDERR_FILENO || readlink(link_path, path, sizeof path - 1) < 0 || path[0] != '/')
        return false;
    return is_due(operation, path);
}

static int strike(void) {
    if (kind_is("kill"))
        raise(SIGKILL);
    disk_full = kind_is("enospc");
    errno = disk_full ? ENOSPC : EIO;
    return -1;
}

ssize_t pread64(int fd, void *bytes, size_t size, off64_t at) {
    if (kind_is("slow"))
        usleep(40 * 1000);
    return REAL(pread64)(fd, bytes, size, at);
}

#define SPOIL(name, due, parameters, arguments)         \
    int name parameters {                               \
        return (due) ? strike() : REAL(name) arguments; \
    }

/* The variable arguments are those that follow the size. */
#define SPOIL_WRITE(name, parameters, ...)                     \
    ssize_t name parameters {                                  \
        if (disk_full && fd > STDERR_FILENO)                   \
            return strike();                                   \
        if (!is_due_on("write", fd))                           \
            return REAL(name)(fd, bytes, size, ##__VA_ARGS__); \
        REAL(name)(fd, bytes, size / 2, ##__VA_ARGS__);        \
        return strike();                                       \
    }

// clang-format off
SPOIL_WRITE(write, (int fd, const void *bytes, size_t size))
SPOIL_WRITE(pwrite, (int fd, const void *bytes, size_t size, off_t at), at)
SPOIL_WRITE(pwrite64, (int fd, const void *bytes, size_t size, off64_t at), at)
SPOIL(fsync, is_due_on("sync", fd), (int fd), (fd))
SPOIL(fdatasync, is_due_on("sync", fd), (int fd), (fd))
SPOIL(ftruncate, is_due_on("truncate", fd), (int fd, off_t size), (fd, size))
SPOIL(ftruncate64, is_due_on("truncate", fd), (int fd, off64_t size), (fd, size))
SPOIL(unlink, is_due("unlink", path), (const char *path), (path))
SPOIL(link, is_due("link", to), (const char *from, const char *to), (from, to))
SPOIL(rename, is_due("rename", to), (const char *from, const char *to), (from, to))
SPOIL(renameat2, is_due("rename", to),
      (int from_folder, const char *from, int to_folder, const char *to, unsigned flags),
      (from_folder, from, to_folder, to, flags))
// clang-format on
