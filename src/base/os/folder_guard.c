#include "base/os/folder_guard.h"

#include "base/os/fs.h"

#include <pthread.h>
#include <string.h>
#include <sys/stat.h>

struct FolderGuard {
    char *real;
    mode_t mode;
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER; /* of the list */
static GPtrArray *guards;

FolderGuard *folder_guard_new(const char *folder) {
    struct stat status;
    FolderGuard *guard = g_new(FolderGuard, 1);
    *guard = (FolderGuard){fs_real_path(folder),
                           S_IRWXU | (stat(folder, &status) == 0 ? status.st_mode : 0)};
    pthread_mutex_lock(&mutex);
    guards = guards ? guards : g_ptr_array_new();
    g_ptr_array_add(guards, guard);
    pthread_mutex_unlock(&mutex);
    return guard;
}

void folder_guard_free(FolderGuard *guard) {
    if (!guard)
        return;
    pthread_mutex_lock(&mutex);
    g_ptr_array_remove_fast(guards, guard);
    pthread_mutex_unlock(&mutex);
    g_free(guard->real);
    g_free(guard);
}

static bool is_at_or_under(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

bool folder_guard_allows(const char *path, mode_t *mode) {
    g_autofree char *real = fs_real_path(path);
    bool allowed = true;
    pthread_mutex_lock(&mutex);
    for (guint i = 0; guards && i < guards->len; i++) {
        const FolderGuard *guard = guards->pdata[i];
        allowed &= !is_at_or_under(guard->real, real);
        if (is_at_or_under(real, guard->real))
            *mode &= guard->mode;
    }
    pthread_mutex_unlock(&mutex);
    return allowed;
}
