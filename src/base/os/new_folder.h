/* A folder that is filled out of sight, and then appears whole or not at all. */
#pragma once

#include "base/os/fs.h"

typedef struct NewFolder NewFolder;

typedef enum { FOLDER_ORDINARY = 0777, FOLDER_PRIVATE = 0700 } FolderAccess;

/* Refuses a path that holds anything. An empty folder holds nothing that could be lost.
 * It first completes a filling of that folder that was committed and then interrupted. */
bool new_folder_check(const char *path, Problems *problems);

NewFolder *new_folder_begin(const char *path, FolderAccess access, Problems *problems);
/* Where the contents go until the commit. */
const char *new_folder_staging(const NewFolder *folder);
/* Add last the file by which the folder is recognised: it never appears before the others. */
bool new_folder_add(NewFolder *folder, const char *name, const char *bytes, size_t length,
                    Problems *problems);
/* The same, for a file that the caller publishes: its path, until the next call. */
const char *new_folder_place(NewFolder *folder, const char *name);
bool new_folder_commit(NewFolder *folder, Problems *problems);

/* Removes what was not committed. */
void new_folder_free(NewFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NewFolder, new_folder_free)
