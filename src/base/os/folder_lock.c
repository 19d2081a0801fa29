#include "base/os/folder_lock.h"

#include "base/os/fs.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

struct FolderLock {
    Fd fd;
    dev_t device;
    ino_t inode;
    unsigned holders;
    FolderLock *next;
    bool synced;
};

/* This thread's exclusive locks. A second flock on one of them would wait for ever. */
static _Thread_local FolderLock *held;

static FolderLock *take(const char *folder, int mode) {
    g_auto(Fd) fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0)
        return NULL;
    for (FolderLock *lock = held; lock; lock = lock->next) {
        if (lock->device == status.st_dev && lock->inode == status.st_ino) {
            lock->holders++;
            return lock;
        }
    }
    while (flock(fd, mode) != 0)
        if (errno != EINTR)
            return NULL;
    FolderLock *lock = g_new(FolderLock, 1);
    *lock = (FolderLock){fd, status.st_dev, status.st_ino, 1, held};
    fd = -1;
    if (mode & LOCK_EX)
        held = lock;
    return lock;
}

FolderLock *folder_lock_exclusive(const char *folder, Problems *problems) {
    FolderLock *lock = take(folder, LOCK_EX);
    if (!lock)
        fs_fail(problems, "lock", folder);
    return lock;
}

FolderLock *folder_lock_try(const char *folder, bool *busy, Problems *problems) {
    FolderLock *lock = take(folder, LOCK_EX | LOCK_NB);
    *busy = !lock && errno == EWOULDBLOCK;
    if (!lock && !*busy)
        fs_fail(problems, "lock", folder);
    return lock;
}

FolderLock *folder_lock_shared(const char *folder) {
    return take(folder, LOCK_SH);
}

bool folder_lock_sync_once(FolderLock *lock) {
    lock->synced = lock->synced || fs_sync_folder(lock->fd);
    return lock->synced;
}

void folder_unlock(FolderLock *lock) {
    if (!lock || --lock->holders > 0)
        return;
    for (FolderLock **link = &held; *link; link = &(*link)->next) {
        if (*link == lock) {
            *link = lock->next;
            break;
        }
    }
    fs_close(lock->fd);
    g_free(lock);
}
