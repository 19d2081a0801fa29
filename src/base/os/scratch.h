/* A private folder under the temporary one, for files that need not outlast the command. Nothing
 * in it is synced. */
#pragma once

#include "base/os/spool.h"

typedef struct {
    char *path;
} Scratch;

Scratch *scratch_new(Problems *problems);
/* Removes it, with all that it holds. */
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

/* Makes a new file, and its folders. `name` must be plain (fs_is_plain_path). -1 sets errno. */
Fd scratch_create(const Scratch *scratch, const char *name);
bool scratch_add(const Scratch *scratch, const char *name, const Spool *bytes, Problems *problems);
