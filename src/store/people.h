/* The people of a folder of clients, in a hidden folder of it that only its owner can open. That
 * lies outside every client and run, so no bundle holds it. */
#pragma once

#include "base/os/folder_lock.h"
#include "model/person.h"

bool people_are_at(const char *folder);
/* With nobody in it where there is no file yet. NULL after a problem. */
People *people_read(const char *folder, Arena *arena, Problems *problems);
/* NULL after a problem. */
FolderLock *people_lock(const char *folder, Problems *problems);
/* Only under that lock. */
bool people_write(const People *people, const char *folder, Problems *problems);
