/* A disposable file in a run: a checksum of eight bytes, then one GVariant.
 *
 * One that cannot be read or written is no problem, and is not reported. The checksum covers all of
 * it and its key, so damage, a cut or another key counts as no file. It takes no lock: two writers
 * at once can at worst leave a file that fails its checksum. */
#pragma once

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    const char *dir;
    const char *name;
    uint64_t key; /* taken before the run is read, so that a write in between leaves it stale */
} CacheFile;

typedef struct {
    const void *bytes; /* aligned for a GVariant; NULL when there is none */
    size_t length;
} CacheBody;

/* Both give a copy that lives in `arena`, so a fresh result is decoded like a stored one. */
CacheBody cache_file_read(CacheFile file, Arena *arena);
CacheBody cache_file_write(CacheFile file, GVariant *value, Arena *arena);
