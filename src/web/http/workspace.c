#include "web/http/workspace.h"

#include "base/text.h"
#include "workflow/client/history.h"
#include "workflow/track/summary_cache.h"

#include <pthread.h>
#include <sys/stat.h>

struct Workspace {
    const char *dir;
    ResultsCache *results;
    SummaryCache *summaries;
    pthread_mutex_t mutex; /* guards these three */
    Arena *arena;
    GHashTable *by_dir; /* it owns the handles */
    GHashTable *by_base;
};

void run_handle_close(RunHandle *handle) {
    g_clear_pointer(&handle->stamp, g_free);
    g_datalist_clear(&handle->kept);
    g_clear_pointer(&handle->open_run, open_run_free);
    g_clear_pointer(&handle->run, run_free);
}

Workspace *workspace_new(const char *dir) {
    Workspace *workspace = g_new(Workspace, 1);
    *workspace = (Workspace){.results = results_cache_new(),
                             .mutex = PTHREAD_MUTEX_INITIALIZER,
                             .arena = arena_new(),
                             .by_dir = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                                             (GDestroyNotify)run_handle_close),
                             .by_base = g_hash_table_new(g_str_hash, g_str_equal)};
    workspace->summaries = summary_cache_new(workspace->results);
    workspace->dir = arena_take(workspace->arena, fs_real_path(dir));
    return workspace;
}

void workspace_free(Workspace *workspace) {
    summary_cache_free(workspace->summaries);
    results_cache_free(workspace->results);
    g_hash_table_unref(workspace->by_base);
    g_hash_table_unref(workspace->by_dir);
    arena_free(workspace->arena);
    g_free(workspace);
}

ResultsCache *workspace_results(const Workspace *workspace) {
    return workspace->results;
}

SummaryCache *workspace_summaries(const Workspace *workspace) {
    return workspace->summaries;
}

const char *workspace_folder(const Workspace *workspace) {
    return run_is_at(workspace->dir) ? NULL : workspace->dir;
}

static char *base_of(const char *key) {
    g_autofree char *escaped = g_uri_escape_string(key, NULL, FALSE);
    return g_strconcat("/run/", escaped, NULL);
}

static RunHandle *add(Workspace *workspace, const char *real) {
    g_autofree char *above =
        workspace_folder(workspace) ? g_strdup(workspace->dir) : g_path_get_dirname(workspace->dir);
    RunHandle *handle = ARENA_NEW(workspace->arena, RunHandle, 1);
    pthread_mutex_init(&handle->correcting, NULL);
    handle->dir = arena_strdup(workspace->arena, real);
    handle->name = arena_take(workspace->arena, fs_relative_path(real, above));
    const char *key = g_strdelimit(arena_strdup(workspace->arena, handle->name), "/", '~');
    for (; !handle->base || g_hash_table_contains(workspace->by_base, handle->base);
         key = arena_printf(workspace->arena, "%s~", key))
        handle->base = arena_take(workspace->arena, base_of(key));
    g_hash_table_insert(workspace->by_dir, (char *)handle->dir, handle);
    g_hash_table_insert(workspace->by_base, (char *)handle->base, handle);
    return handle;
}

static RunHandle *look_up(Workspace *workspace, GHashTable *handles, const char *key) {
    pthread_mutex_lock(&workspace->mutex);
    RunHandle *handle = g_hash_table_lookup(handles, key);
    pthread_mutex_unlock(&workspace->mutex);
    return handle;
}

RunHandle *workspace_add(Workspace *workspace, const char *dir) {
    RunHandle *known = look_up(workspace, workspace->by_dir, dir);
    if (known)
        return known;
    g_autofree char *real = fs_real_path(dir);
    pthread_mutex_lock(&workspace->mutex);
    RunHandle *handle = g_hash_table_lookup(workspace->by_dir, real);
    handle = handle ? handle : add(workspace, real);
    pthread_mutex_unlock(&workspace->mutex);
    return handle;
}

RunHandle *workspace_handle_at(Workspace *workspace, const char *dir) {
    g_autofree char *real = fs_real_path(dir);
    return look_up(workspace, workspace->by_dir, real);
}

static void look_in(Workspace *workspace, const char *dir, int depth) {
    if (run_is_at(dir)) {
        workspace_add(workspace, dir);
        return;
    }
    g_autoptr(GDir) folder = depth < CLIENTS_DEPTH_MAX ? g_dir_open(dir, 0, NULL) : NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(dir, name, NULL);
        if (name[0] != '.' && fs_is_folder(child) && !g_file_test(child, G_FILE_TEST_IS_SYMLINK))
            look_in(workspace, child, depth + 1);
    }
}

static int compare_handles(const void *a, const void *b) {
    return strcmp((*(RunHandle *const *)a)->name, (*(RunHandle *const *)b)->name);
}

GPtrArray *workspace_runs(Workspace *workspace) {
    look_in(workspace, workspace->dir, 0);
    GPtrArray *handles = g_ptr_array_new();
    GHashTableIter each;
    pthread_mutex_lock(&workspace->mutex);
    g_hash_table_iter_init(&each, workspace->by_dir);
    for (void *handle; g_hash_table_iter_next(&each, NULL, &handle);)
        g_ptr_array_add(handles, handle);
    pthread_mutex_unlock(&workspace->mutex);
    g_ptr_array_sort(handles, compare_handles);
    return handles;
}

TextList workspace_clients(const Workspace *workspace, Arena *arena, Problems *problems) {
    const char *folder = workspace_folder(workspace);
    return folder ? client_dirs_under(folder, CLIENTS_DEPTH_MAX, arena, problems) : (TextList){0};
}

/* A client that is itself the served folder has an empty key. */
static const char *key_of_client(const Workspace *workspace, const char *dir, Arena *arena) {
    char *way = arena_take(arena, fs_relative_path(dir, workspace->dir));
    return text_equal(way, ".") ? "" : g_strdelimit(way, "/", '~');
}

const char *workspace_client_address(const Workspace *workspace, const char *dir, Arena *arena) {
    if (!fs_is_inside(dir, workspace->dir))
        return NULL;
    g_autofree char *key = g_uri_escape_string(key_of_client(workspace, dir, arena), NULL, FALSE);
    return arena_printf(arena, "/client/%s", key);
}

const char *workspace_find_client(const Workspace *workspace, const char *key, Arena *arena) {
    g_autoptr(Problems) ignored = problems_new();
    TextList clients = workspace_clients(workspace, arena, ignored);
    FOR_EACH (dir, clients)
        if (text_equal(key_of_client(workspace, *dir, arena), key))
            return *dir;
    return NULL;
}

/* A client's cycles may lie deeper than other runs are sought, or outside its folder. */
static void add_cycles(Workspace *workspace) {
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(Arena) arena = arena_new();
    TextList clients = workspace_clients(workspace, arena, ignored);
    FOR_EACH (dir, clients) {
        g_autoptr(History) history = history_of_client(*dir, &(Job){ignored});
        for (size_t i = 0; history && i < history->cycles.count; i++)
            if (!history->cycles.items[i].missing)
                workspace_add(workspace, history->cycles.items[i].dir);
    }
}

RunHandle *workspace_find(Workspace *workspace, const char *key) {
    g_autofree char *base = base_of(key);
    if (!look_up(workspace, workspace->by_base, base)) {
        look_in(workspace, workspace->dir, 0);
        add_cycles(workspace);
    }
    return look_up(workspace, workspace->by_base, base);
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

bool run_handle_is_there(const RunHandle *handle, Problems *problems) {
    return fs_exists(handle->dir) ||
           problems_add(
               problems, RULE_INPUT_MISSING, NOWHERE,
               "The cycle %s is no longer here: its folder was renamed, moved or deleted.\n"
               "Look for it on the home page.",
               QUOTE(handle->name));
}

bool run_handle_open(RunHandle *handle, const Job *job) {
    g_autofree char *stamp = stamp_of(handle->dir);
    if (handle->open_run && text_equal(stamp, handle->stamp)) {
        handle->open_run->job = job;
        return open_run_refresh(handle->open_run);
    }
    run_handle_close(handle);
    if (!run_handle_is_there(handle, job->problems))
        return false;
    handle->stamp = g_steal_pointer(&stamp);
    handle->run = run_open(handle->dir, job->problems);
    handle->open_run = handle->run ? open_run_new(handle->run, job) : NULL;
    if (!handle->open_run)
        run_handle_close(handle);
    return handle->open_run != NULL;
}
