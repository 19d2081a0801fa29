/* Looking at files and folders that may be anyone's. What is absent, or closed to this user, is
 * passed over. What the disk fails to give never is. */
#pragma once

#include "base/os/fs.h"

/* True for a regular file, and where the disk fails to say, so that reading it reports that. */
bool probe_is_file(const char *path);
/* Whether a file is there, and not empty. */
bool probe_has_bytes(const char *path);
bool probe_is_forbidden(const char *path);
/* A whole file of at most `limit` bytes, or NULL. It reports only a failure of the machine. */
GString *probe_read_file(const char *path, size_t limit, Problems *problems);
/* The sorted paths of the folders in `dir`, without hidden ones and links. It reports only a
 * failure of the machine. */
TextList probe_list_folders(const char *dir, Arena *arena, Problems *problems);
