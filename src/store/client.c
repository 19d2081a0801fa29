#include "store/client.h"

#include "base/text.h"
#include "store/bag.h"

/* Other programs write a client.json too, so that name alone does not make a client. */
bool client_is_at(const char *dir) {
    g_autofree char *path = g_build_filename(dir, CLIENT_MANIFEST, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || run_is_at(dir))
        return false;
    g_autoptr(Problems) unheard = problems_new();
    g_autoptr(GString) text = fs_read_file(path, JSON_BYTES_MAX, unheard);
    return text && strstr(text->str, CLIENT_FORMAT_FAMILY);
}

char *client_locate(const char *path) {
    return fs_find_above(path, client_is_at);
}

Client *client_read(const char *dir, Arena *arena, Problems *problems) {
    const char *path = arena_take(arena, g_build_filename(dir, CLIENT_MANIFEST, NULL));
    g_autoptr(GString) text = fs_read_file(path, JSON_BYTES_MAX, problems);
    Check check = {problems, IN_FILE(path), arena};
    return text ? client_parse(text->str, text->len, &check) : NULL;
}

static bool is_searched(const char *dir, const char *name) {
    g_autofree char *declaration = g_build_filename(dir, BAG_DECLARATION, NULL);
    return name[0] != '.' && fs_is_folder(dir) && !g_file_test(dir, G_FILE_TEST_IS_SYMLINK) &&
           !fs_exists(declaration) && !client_is_at(dir);
}

static void add_runs_under(RunHeadList *runs, const char *dir, int depth, Arena *arena) {
    g_autoptr(GDir) folder = depth > 0 ? g_dir_open(dir, 0, NULL) : NULL;
    TextList names = {0};
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        *LIST_ADD(arena, names) = arena_strdup(arena, name);
    names = text_list_sorted(names, arena);
    FOR_EACH (name, names) {
        g_autofree char *child = g_build_filename(dir, *name, NULL);
        if (!is_searched(child, *name))
            continue;
        const RunHead *head = run_read_head(child, arena);
        if (head)
            *LIST_ADD(arena, *runs) = head;
        else if (!run_is_at(child))
            add_runs_under(runs, child, depth - 1, arena);
    }
}

RunHeadList client_runs_under(const char *dir, int depth, Arena *arena) {
    RunHeadList runs = {0};
    add_runs_under(&runs, dir, depth, arena);
    return runs;
}
