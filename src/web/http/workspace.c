#include "web/http/workspace.h"

#include "base/text.h"
#include "workflow/client/history.h"

#include <pthread.h>
#include <sys/stat.h>

struct Workspace {
    const char *dir;
    pthread_mutex_t mutex; /* guards these two */
    Arena *arena;
    GPtrArray *handles;
};

void run_handle_close(RunHandle *handle) {
    g_clear_pointer(&handle->stamp, g_free);
    g_datalist_clear(&handle->kept);
    g_clear_pointer(&handle->open_run, open_run_free);
    g_clear_pointer(&handle->run, run_free);
}

Workspace *workspace_new(const char *dir) {
    Workspace *workspace = g_new(Workspace, 1);
    *workspace =
        (Workspace){.mutex = PTHREAD_MUTEX_INITIALIZER,
                    .arena = arena_new(),
                    .handles = g_ptr_array_new_with_free_func((GDestroyNotify)run_handle_close)};
    workspace->dir = arena_take(workspace->arena, fs_real_path(dir));
    return workspace;
}

void workspace_free(Workspace *workspace) {
    g_ptr_array_unref(workspace->handles);
    arena_free(workspace->arena);
    g_free(workspace);
}

const char *workspace_folder(const Workspace *workspace) {
    return run_is_at(workspace->dir) ? NULL : workspace->dir;
}

static RunHandle *handle_with_base(const Workspace *workspace, const char *base) {
    for (guint i = 0; i < workspace->handles->len; i++)
        if (text_equal(((RunHandle *)workspace->handles->pdata[i])->base, base))
            return workspace->handles->pdata[i];
    return NULL;
}

static char *base_of(const char *key) {
    g_autofree char *escaped = g_uri_escape_string(key, NULL, FALSE);
    return g_strconcat("/run/", escaped, NULL);
}

static int compare_handles(const void *a, const void *b) {
    return strcmp((*(RunHandle *const *)a)->name, (*(RunHandle *const *)b)->name);
}

static RunHandle *add(Workspace *workspace, const char *dir) {
    g_autofree char *real = fs_real_path(dir);
    for (guint i = 0; i < workspace->handles->len; i++)
        if (text_equal(((RunHandle *)workspace->handles->pdata[i])->dir, real))
            return workspace->handles->pdata[i];
    g_autofree char *above =
        workspace_folder(workspace) ? g_strdup(workspace->dir) : g_path_get_dirname(workspace->dir);
    RunHandle *handle = ARENA_NEW(workspace->arena, RunHandle, 1);
    handle->dir = arena_strdup(workspace->arena, real);
    handle->name = arena_take(workspace->arena, fs_relative_path(real, above));
    const char *key = g_strdelimit(arena_strdup(workspace->arena, handle->name), "/", '~');
    for (; !handle->base || handle_with_base(workspace, handle->base);
         key = arena_printf(workspace->arena, "%s~", key))
        handle->base = arena_take(workspace->arena, base_of(key));
    g_ptr_array_add(workspace->handles, handle);
    g_ptr_array_sort(workspace->handles, compare_handles);
    return handle;
}

RunHandle *workspace_add(Workspace *workspace, const char *dir) {
    pthread_mutex_lock(&workspace->mutex);
    RunHandle *handle = add(workspace, dir);
    pthread_mutex_unlock(&workspace->mutex);
    return handle;
}

/* A client's cycles may lie deeper than other runs are sought, or outside its folder. */
static void add_cycles(Workspace *workspace, const char *client_dir) {
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(History) history = history_of_client(client_dir, &(Job){ignored});
    for (size_t i = 0; history && i < history->cycles.count; i++)
        if (!history->cycles.items[i].missing)
            workspace_add(workspace, history->cycles.items[i].dir);
}

static void look_in(Workspace *workspace, const char *dir, int depth) {
    if (run_is_at(dir)) {
        workspace_add(workspace, dir);
        return;
    }
    if (client_is_at(dir))
        add_cycles(workspace, dir);
    g_autoptr(GDir) folder = depth < CLIENTS_DEPTH_MAX ? g_dir_open(dir, 0, NULL) : NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(dir, name, NULL);
        if (name[0] != '.' && fs_is_folder(child) && !g_file_test(child, G_FILE_TEST_IS_SYMLINK))
            look_in(workspace, child, depth + 1);
    }
}

GPtrArray *workspace_runs(Workspace *workspace) {
    look_in(workspace, workspace->dir, 0);
    GPtrArray *handles = g_ptr_array_new();
    pthread_mutex_lock(&workspace->mutex);
    g_ptr_array_extend(handles, workspace->handles, NULL, NULL);
    pthread_mutex_unlock(&workspace->mutex);
    return handles;
}

static RunHandle *find_known(Workspace *workspace, const char *base) {
    pthread_mutex_lock(&workspace->mutex);
    RunHandle *handle = handle_with_base(workspace, base);
    pthread_mutex_unlock(&workspace->mutex);
    return handle;
}

RunHandle *workspace_find(Workspace *workspace, const char *key) {
    g_autofree char *base = base_of(key);
    if (!find_known(workspace, base))
        g_ptr_array_unref(workspace_runs(workspace));
    return find_known(workspace, base);
}

/* Identifies a run by the files that never change, so that one replaced on disk is noticed. */
static char *stamp_of(const char *dir) {
    static const char *const NAMES[] = {RUN_MANIFEST, RUN_PANEL};
    GString *stamp = g_string_new("");
    struct stat folder;
    if (stat(dir, &folder) == 0)
        g_string_append_printf(stamp, "%ju %ju ", (uintmax_t)folder.st_dev,
                               (uintmax_t)folder.st_ino);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *path = g_build_filename(dir, NAMES[i], NULL);
        struct stat status;
        if (stat(path, &status) == 0)
            g_string_append_printf(stamp, "%ju %jd.%ld ", (uintmax_t)status.st_ino,
                                   (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    }
    return g_string_free(stamp, FALSE);
}

RunHandle run_handle_unopened(const RunHandle *handle) {
    return (RunHandle){.name = handle->name, .dir = handle->dir, .base = handle->base};
}

bool run_handle_open(RunHandle *handle, const Job *job) {
    g_autofree char *stamp = stamp_of(handle->dir);
    if (handle->open_run && text_equal(stamp, handle->stamp)) {
        handle->open_run->job = job;
        return open_run_refresh(handle->open_run);
    }
    run_handle_close(handle);
    if (!fs_exists(handle->dir))
        return problems_add(
            job->problems, RULE_INPUT_MISSING, NOWHERE,
            "The cycle %s is no longer here: its folder was renamed, moved or deleted.\n"
            "Look for it on the home page.",
            QUOTE(handle->name));
    handle->stamp = g_steal_pointer(&stamp);
    handle->run = run_open(handle->dir, job->problems);
    handle->open_run = handle->run ? open_run_new(handle->run, job) : NULL;
    if (!handle->open_run)
        run_handle_close(handle);
    return handle->open_run != NULL;
}
