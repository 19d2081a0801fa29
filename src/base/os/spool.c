#include "base/os/spool.h"

#include <errno.h>
#include <string.h>

enum { MEMORY_MAX = 4 * 1024 * 1024 };

/* The bytes are the file's, then the tail's. */
struct Spool {
    Fd fd;
    int64_t file_length;
    GString *tail;
    bool failed;
};

Spool *spool_of_file(Fd fd, int64_t length) {
    Spool *spool = g_new(Spool, 1);
    *spool = (Spool){fd, length, g_string_new("")};
    return spool;
}

Spool *spool_open(const char *path, Problems *problems) {
    Fd fd = fs_open_input(path, problems);
    int64_t length = fd < 0 ? -1 : fs_size(fd);
    if (length >= 0)
        return spool_of_file(fd, length);
    if (fd >= 0)
        fs_fail(problems, "read", path);
    fs_close(fd);
    return NULL;
}

Spool *spool_new(void) {
    return spool_of_file(-1, 0);
}

void spool_free(Spool *spool) {
    if (!spool)
        return;
    fs_close(spool->fd);
    g_string_free(spool->tail, TRUE);
    g_free(spool);
}

static bool spill(Spool *spool, Problems *problems) {
    if (spool->fd < 0)
        spool->fd = fs_open_scratch(problems);
    if (spool->fd < 0)
        return false;
    if (!fs_write(spool->fd, spool->tail->str, spool->tail->len))
        return fs_fail(problems, "write a temporary file in", g_get_tmp_dir());
    spool->file_length += (int64_t)spool->tail->len;
    g_string_truncate(spool->tail, 0);
    return true;
}

bool spool_add(Spool *spool, const char *bytes, size_t length, Problems *problems) {
    if (spool->failed)
        return false;
    g_string_append_len(spool->tail, bytes, (gssize)length);
    spool->failed = spool->tail->len > MEMORY_MAX && !spill(spool, problems);
    return !spool->failed;
}

int64_t spool_length(const Spool *spool) {
    return spool->file_length + (int64_t)spool->tail->len;
}

ssize_t spool_read_at(const Spool *spool, char *buffer, size_t length, int64_t offset) {
    int64_t wanted = CLAMP(spool_length(spool) - offset, 0, (int64_t)length);
    int64_t from_file = CLAMP(spool->file_length - offset, 0, wanted);
    ssize_t got = fs_read_at(spool->fd, buffer, (size_t)from_file, offset);
    if (got != from_file) {
        errno = got < 0 ? errno : EIO; /* another program cut the file short */
        return -1;
    }
    if (wanted > from_file)
        memcpy(buffer + from_file, spool->tail->str + (offset + from_file - spool->file_length),
               (size_t)(wanted - from_file));
    return wanted;
}

bool spool_write_to(const Spool *spool, Fd fd) {
    return fs_copy(spool->fd, 0, spool->file_length, fd) &&
           fs_write(fd, spool->tail->str, spool->tail->len);
}

static bool fill(Fd fd, const void *spool) {
    return spool_write_to(spool, fd);
}

bool spool_publish(const Spool *spool, const char *path, FsMode mode, Problems *problems) {
    return fs_publish(path, mode, fill, spool, problems);
}
