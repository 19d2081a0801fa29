#include "base/os/folder_lock.h"

#include "base/os/folder_guard.h"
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
    FolderGuard *guard; /* of an exclusive lock */
};

/* This thread's exclusive locks. A second flock on one of them would wait for ever. */
static _Thread_local FolderLock *held;

static _Thread_local const Job *waiting_job;

void folder_lock_wait_for_job(const Job *job) {
    waiting_job = job;
}

/* Nothing can end a blocked flock from another thread, so a job asks again and again. */
static bool poll_for_lock(Fd fd, int mode, const Job *job) {
    static const char TASK[] = "Waiting for another program that is writing to this run";
    enum { FIRST_PAUSE_MICROS = 200, LONGEST_PAUSE_MICROS = 10000 };
    int fault = flock(fd, mode | LOCK_NB) == 0 ? 0 : errno;
    if (fault != EWOULDBLOCK)
        return !fault;
    job_tell_progress(job, TASK, 0, 1);
    for (gulong pause = FIRST_PAUSE_MICROS; fault == EWOULDBLOCK && !job_is_stopped(job);
         pause = MIN(pause * 2, LONGEST_PAUSE_MICROS)) {
        g_usleep(pause);
        fault = flock(fd, mode | LOCK_NB) == 0 ? 0 : errno;
    }
    job_tell_progress(job, TASK, 1, 1);
    errno = fault == EWOULDBLOCK ? ECANCELED : fault;
    return !fault;
}

/* Sets errno. */
static bool wait_for_lock(Fd fd, int mode) {
    if (waiting_job && waiting_job->stop && !(mode & LOCK_NB))
        return poll_for_lock(fd, mode, waiting_job);
    while (flock(fd, mode) != 0)
        if (errno != EINTR)
            return false;
    return true;
}

static FolderLock *take(const char *path, int kind, int mode) {
    g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC | kind);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0)
        return NULL;
    for (FolderLock *lock = held; lock; lock = lock->next) {
        if (lock->device == status.st_dev && lock->inode == status.st_ino) {
            lock->holders++;
            return lock;
        }
    }
    if (!wait_for_lock(fd, mode))
        return NULL;
    FolderLock *lock = g_new(FolderLock, 1);
    *lock = (FolderLock){fd, status.st_dev, status.st_ino, 1, held};
    fd = -1;
    if (mode & LOCK_EX) {
        lock->guard = folder_guard_new(path);
        held = lock;
    }
    return lock;
}

static FolderLock *take_exclusive(const char *path, int kind, Problems *problems) {
    FolderLock *lock = take(path, kind, LOCK_EX);
    if (!lock && errno == ECANCELED)
        job_may_go_on(&(Job){problems, .stop = waiting_job->stop});
    else if (!lock)
        fs_fail(problems, "lock", path);
    return lock;
}

FolderLock *folder_lock_exclusive(const char *folder, Problems *problems) {
    return take_exclusive(folder, O_DIRECTORY, problems);
}

FolderLock *folder_lock_file(const char *path, Problems *problems) {
    return take_exclusive(path, 0, problems);
}

FolderLock *folder_lock_try(const char *folder, bool *busy, Problems *problems) {
    FolderLock *lock = take(folder, O_DIRECTORY, LOCK_EX | LOCK_NB);
    *busy = !lock && errno == EWOULDBLOCK;
    if (!lock && !*busy)
        fs_fail(problems, "lock", folder);
    return lock;
}

FolderLock *folder_lock_shared(const char *folder) {
    return take(folder, O_DIRECTORY, LOCK_SH);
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
    folder_guard_free(lock->guard);
    fs_close(lock->fd);
    g_free(lock);
}
