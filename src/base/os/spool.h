/* Bytes of any size in bounded memory: past a few megabytes they move to a nameless file.
 * Several threads may read a spool that nothing adds to. */
#pragma once

#include "base/os/fs.h"

typedef struct Spool Spool;

typedef struct {
    int64_t offset;
    size_t length;
} FileRange;

Spool *spool_new(void);
/* The first `length` bytes of an open file, for reading only. It takes over `fd`. */
Spool *spool_of_file(Fd fd, int64_t length);
/* The whole of a regular file. */
Spool *spool_open(const char *path, Problems *problems);
void spool_free(Spool *spool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spool, spool_free)

/* A failure is reported once, and every later addition fails too. */
bool spool_add(Spool *spool, const char *bytes, size_t length, Problems *problems);
int64_t spool_length(const Spool *spool);

/* These set errno and report nothing. A read is short only at the end. */
ssize_t spool_read_at(const Spool *spool, char *buffer, size_t length, int64_t offset);
bool spool_write_to(const Spool *spool, Fd fd);

/* Makes a file of it, which appears whole. */
bool spool_publish(const Spool *spool, const char *path, FsMode mode, Problems *problems);
