#include "store/run_stamp.h"

#include "base/interner.h"
#include "store/amendments.h"
#include "store/journal.h"

#include <sys/stat.h>

static uint64_t add_status(uint64_t stamp, const struct stat *status) {
    const int64_t facts[] = {(int64_t)status->st_ino, status->st_size,
                             status->st_mtim.tv_sec,  status->st_mtim.tv_nsec,
                             status->st_ctim.tv_sec,  status->st_ctim.tv_nsec};
    return hash_bytes((const char *)facts, sizeof facts, stamp);
}

static uint64_t add_path(uint64_t stamp, const char *path, const char *ending) {
    g_autofree char *whole = g_strconcat(path, ending, NULL);
    struct stat status;
    return add_status(stamp, stat(whole, &status) == 0 ? &status : &(struct stat){0});
}

/* A journal's marker lies beside the file that a link leads to. */
static uint64_t add_file(uint64_t stamp, const char *dir, const RunFile *file) {
    g_autofree char *path = g_strconcat(dir, "/", file->name, NULL);
    struct stat status;
    if (lstat(path, &status) != 0)
        status = (struct stat){0};
    g_autofree char *real = S_ISLNK(status.st_mode) ? fs_real_path(path) : NULL;
    stamp = real ? add_path(stamp, real, "") : add_status(stamp, &status);
    return file->journal ? add_path(stamp, real ? real : path, JOURNAL_MARKER_ENDING) : stamp;
}

uint64_t run_stamp(const char *dir, uint64_t seed) {
    uint64_t stamp = add_path(seed, dir, "/" AMENDMENTS_MARKER);
    FOR_EACH (file, RUN_FILES)
        stamp = add_file(stamp, dir, file);
    return stamp;
}

uint64_t journal_stamp(const char *dir, const char *name, uint64_t seed) {
    return add_file(seed, dir, &(RunFile){name, .journal = true});
}
