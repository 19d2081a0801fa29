/* An LD_PRELOAD library that spoils one file operation of the program under test.
 *
 *   FAULT_AT       which operation, counting from 1; unset for none
 *   FAULT_KIND     kill; eio (that operation fails); enospc (it and every later write fail);
 *                  broken (it and every later operation fail);
 *                  unreadable (counts and fails what only reads: open, read, fstat, flock);
 *                  short (every write is interrupted once, then takes half of its bytes);
 *                  moved (nothing fails, but FAULT_MOVE is first renamed, with "-moved" added);
 *                  or slow (nothing fails, but every read at an offset takes a while)
 *   FAULT_TRACE    a file that gets a line "OPERATION PATH" for each one, and "struck" at the fault
 *   FAULT_UNDER    only paths in this folder count
 *   FAULT_WHILE    nothing counts unless this file exists
 *   FAULT_DISK     a folder that stands for the disk: a sync copies the file or the folder's
 *                  listing there, under its inode's number, and does nothing else
 *   FAULT_NO_SYNC  which sync, counting from 1, does nothing at all
 *   FAULT_HOLD     a folder: while it has a file "sync" or "read", doing that to a file that was
 *                  made without a name adds a file "held" there, and waits
 *   FAULT_CLOCK    seconds by which the time of day is ahead, or if negative behind
 *   FAULT_TIMER    a file whose length, in milliseconds, is all that GLib's steady clock reads.
 *                  A sleep lengthens it, and takes no time
 *
 * A spoilt write first stores half of its bytes, as a real one may. */
#undef _FORTIFY_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static atomic_long operations;
static atomic_long syncs;
static atomic_long writes;
static atomic_bool disk_full, broken;

typedef enum { READS, WRITES } Effect;

typedef struct {
    char text[PATH_MAX];
} Path;

static bool kind_is(const char *kind) {
    const char *chosen = getenv("FAULT_KIND");
    return chosen && strcmp(chosen, kind) == 0;
}

static bool is_chosen(const char *variable, long number) {
    const char *chosen = getenv(variable);
    return chosen && number == strtol(chosen, NULL, 10);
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

/* It leads to the file even where that has no name. */
static Path link_to(int fd) {
    Path path;
    snprintf(path.text, PATH_MAX, "/proc/self/fd/%d", fd);
    return path;
}

/* Empty for pipes, sockets and the standard streams, which are not files. */
static Path path_of(int fd) {
    Path path = {""};
    if (fd <= STDERR_FILENO || readlink(link_to(fd).text, path.text, PATH_MAX - 1) < 0 ||
        path.text[0] != '/')
        path.text[0] = '\0';
    return path;
}

static bool counts(const char *path) {
    const char *under = getenv("FAULT_UNDER");
    const char *flag = getenv("FAULT_WHILE");
    return *path && (!under || *path != '/' || strncmp(path, under, strlen(under)) == 0) &&
           !strstr(path, ".gcda") && (!flag || access(flag, F_OK) == 0);
}

static void move_folder(void) {
    const char *from = getenv("FAULT_MOVE");
    Path to;
    snprintf(to.text, PATH_MAX, "%s-moved", from);
    if (!from || REAL(rename)(from, to.text) != 0)
        abort();
}

static void hold(const char *operation, const char *path) {
    const char *folder = getenv("FAULT_HOLD");
    Path flag, held;
    if (!folder || !strstr(path, "/#"))
        return;
    snprintf(flag.text, PATH_MAX, "%s/%s", folder, operation);
    snprintf(held.text, PATH_MAX, "%s/held", folder);
    FILE *sign = access(flag.text, F_OK) == 0 ? fopen(held.text, "we") : NULL;
    if (sign)
        fclose(sign);
    while (access(flag.text, F_OK) == 0)
        usleep(2000);
}

static bool is_due(Effect effect, const char *operation, const char *path) {
    hold(operation, path);
    if ((effect == READS) != kind_is("unreadable") || !counts(path))
        return false;
    trace(operation, path);
    bool chosen = is_chosen("FAULT_AT", ++operations);
    if (!chosen || !kind_is("moved"))
        return chosen || broken;
    move_folder();
    return false;
}

static int strike(void) {
    trace("struck", "");
    if (kind_is("kill"))
        raise(SIGKILL);
    disk_full = kind_is("enospc");
    broken = kind_is("broken");
    errno = disk_full ? ENOSPC : EIO;
    return -1;
}

static Path on_disk(ino64_t inode, const char *ending) {
    Path path;
    snprintf(path.text, PATH_MAX, "%s/%ju%s", getenv("FAULT_DISK"), (uintmax_t)inode, ending);
    return path;
}

/* One line for each entry: its inode, "d" or "f", and its name. */
static void list_folder(const char *path, FILE *out) {
    DIR *folder = opendir(path);
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        struct stat64 status;
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            fstatat64(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
            fprintf(out, "%ju %c %s\n", (uintmax_t)status.st_ino,
                    S_ISDIR(status.st_mode) ? 'd' : 'f', entry->d_name);
    }
    if (folder)
        closedir(folder);
}

static void copy_file(const char *path, FILE *out) {
    FILE *in = fopen(path, "re");
    char block[4096];
    while (in && !feof(in) && !ferror(in))
        fwrite(block, 1, fread(block, 1, sizeof block, in), out);
    if (in)
        fclose(in);
}

static int sync_to_disk(int fd) {
    Path path = path_of(fd);
    if (is_due(WRITES, "sync", path.text))
        return strike();
    if (!getenv("FAULT_DISK"))
        return REAL(fsync)(fd);
    struct stat64 status;
    if (!counts(path.text) || is_chosen("FAULT_NO_SYNC", ++syncs) ||
        stat64(link_to(fd).text, &status))
        return 0;
    Path draft = on_disk(status.st_ino, ".draft");
    FILE *out = fopen(draft.text, "we");
    if (!out)
        abort();
    (S_ISDIR(status.st_mode) ? list_folder : copy_file)(link_to(fd).text, out);
    fclose(out);
    return REAL(rename)(draft.text, on_disk(status.st_ino, "").text);
}

int fsync(int fd) {
    return sync_to_disk(fd);
}

int fdatasync(int fd) {
    return sync_to_disk(fd);
}

/* What loses its last name is kept, so that its inode's number is never given to another. */
static void keep(const char *path) {
    struct stat64 status;
    if (getenv("FAULT_DISK") && lstat64(path, &status) == 0 && !S_ISDIR(status.st_mode))
        REAL(link)(path, on_disk(status.st_ino, ".kept").text);
}

int unlink(const char *path) {
    if (is_due(WRITES, "unlink", path))
        return strike();
    keep(path);
    return REAL(unlink)(path);
}

int rename(const char *from, const char *to) {
    if (is_due(WRITES, "rename", to))
        return strike();
    keep(to);
    return REAL(rename)(from, to);
}

int rmdir(const char *path) {
    if (is_due(WRITES, "rmdir", path))
        return strike();
    struct stat64 status;
    return getenv("FAULT_DISK") && lstat64(path, &status) == 0
               ? REAL(rename)(path, on_disk(status.st_ino, ".kept").text)
               : REAL(rmdir)(path);
}

static bool creates(int flags) {
    return (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;
}

static bool is_opening_due(const char *path, int flags) {
    return creates(flags) ? is_due(WRITES, "create", path) : is_due(READS, "open", path);
}

int open64(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = creates(flags) ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return is_opening_due(path, flags) ? strike() : REAL(open64)(path, flags, mode);
}

ssize_t pread64(int fd, void *bytes, size_t size, off64_t at) {
    if (kind_is("slow"))
        usleep(40 * 1000);
    return is_due(READS, "read", path_of(fd).text) ? strike() : REAL(pread64)(fd, bytes, size, at);
}

/* How many of the bytes to store, and with what error to fail afterwards. */
static size_t spoil_write(int fd, size_t size, int *error) {
    Path path = path_of(fd);
    if (counts(path.text) && kind_is("short")) {
        *error = ++writes % 2 ? EINTR : 0;
        return *error ? 0 : (size + 1) / 2;
    }
    if (counts(path.text) && disk_full) {
        *error = ENOSPC;
        return 0;
    }
    *error = is_due(WRITES, "write", path.text) ? -1 : 0;
    return *error ? size / 2 : size;
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    const char *shift = getenv("FAULT_CLOCK");
    int status = (int)syscall(SYS_clock_gettime, clock, now);
    if (status == 0 && shift && clock == CLOCK_REALTIME)
        now->tv_sec += strtol(shift, NULL, 10);
    return status;
}

int64_t g_get_monotonic_time(void);
void g_usleep(unsigned long micros);

int64_t g_get_monotonic_time(void) {
    const char *timer = getenv("FAULT_TIMER");
    struct stat status;
    return timer && syscall(SYS_newfstatat, AT_FDCWD, timer, &status, 0) == 0
               ? status.st_size * 1000
               : REAL(g_get_monotonic_time)();
}

void g_usleep(unsigned long micros) {
    const char *timer = getenv("FAULT_TIMER");
    if (timer)
        syscall(SYS_truncate, timer, (g_get_monotonic_time() + (int64_t)micros + 999) / 1000);
    else
        REAL(g_usleep)(micros);
}

int gettimeofday(struct timeval *restrict now, void *restrict zone) {
    (void)zone;
    struct timespec exact;
    int status = clock_gettime(CLOCK_REALTIME, &exact);
    *now = (struct timeval){exact.tv_sec, exact.tv_nsec / 1000};
    return status;
}

/* The variable arguments are those that follow the size. */
#define SPOIL_WRITE(name, parameters, ...)                                                 \
    ssize_t name parameters {                                                              \
        int error = 0;                                                                     \
        ssize_t put = REAL(name)(fd, bytes, spoil_write(fd, size, &error), ##__VA_ARGS__); \
        if (error > 0)                                                                     \
            errno = error;                                                                 \
        return error < 0 ? strike() : error ? -1 : put;                                    \
    }

#define SPOIL(Type, name, due, parameters, arguments)   \
    Type name parameters {                              \
        return (due) ? strike() : REAL(name) arguments; \
    }

// clang-format off
SPOIL_WRITE(write, (int fd, const void *bytes, size_t size))
SPOIL_WRITE(pwrite, (int fd, const void *bytes, size_t size, off_t at), at)
SPOIL_WRITE(pwrite64, (int fd, const void *bytes, size_t size, off64_t at), at)
SPOIL(int, ftruncate64, is_due(WRITES, "truncate", path_of(fd).text), (int fd, off64_t size), (fd, size))
SPOIL(int, link, is_due(WRITES, "link", to), (const char *from, const char *to), (from, to))
SPOIL(int, linkat, is_due(WRITES, "link", to), (int in, const char *from, int at, const char *to, int flags), (in, from, at, to, flags))
SPOIL(int, mkdir, is_due(WRITES, "mkdir", path), (const char *path, mode_t mode), (path, mode))
SPOIL(ssize_t, read, is_due(READS, "read", path_of(fd).text), (int fd, void *bytes, size_t size), (fd, bytes, size))
SPOIL(int, fstat64, is_due(READS, "stat", path_of(fd).text), (int fd, struct stat64 *status), (fd, status))
SPOIL(int, flock, is_due(READS, "lock", path_of(fd).text), (int fd, int mode), (fd, mode))
// clang-format on
