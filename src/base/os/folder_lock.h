/* An flock on a folder. It waits its turn, and ends with the process at the latest.
 * A thread that holds a folder's exclusive lock may take it again, in either mode. */
#pragma once

#include "base/job.h"

typedef struct FolderLock FolderLock;

/* From now on this thread tells `job` when it waits for a lock, and gives up when that is stopped.
 * NULL ends this. It borrows the job. */
void folder_lock_wait_for_job(const Job *job);

FolderLock *folder_lock_exclusive(const char *folder, Problems *problems);
/* The same, but it does not wait: where another holds the lock, it only sets `busy`. */
FolderLock *folder_lock_try(const char *folder, bool *busy, Problems *problems);
/* NULL where the folder cannot be locked, and then no writer can be at work in it either. Also
 * NULL for a job that is stopped, which reads no further record. */
FolderLock *folder_lock_shared(const char *folder);
/* A second exclusive lock for a folder, apart from its own: on a file in it that is never replaced.
 */
FolderLock *folder_lock_file(const char *path, Problems *problems);

/* Makes the folder's entries durable, unless that was done since the lock was taken. Sets errno. */
bool folder_lock_sync_once(FolderLock *lock);

void folder_unlock(FolderLock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FolderLock, folder_unlock)
