/* Folders that work is going on in. Missing parents are made as a matter of course, so a folder
 * that is renamed meanwhile would come back under its old name, with half of the work in it.
 * Guards hold for every thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct FolderGuard FolderGuard;

FolderGuard *folder_guard_new(const char *folder);
void folder_guard_free(FolderGuard *guard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FolderGuard, folder_guard_free)

/* Whether a folder may be made at `path`: not where a guarded one was, nor above it. `mode` loses
 * what the guarded folders around it deny to other people. */
bool folder_guard_allows(const char *path, mode_t *mode);
