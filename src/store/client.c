#include "store/client.h"

#include "base/text.h"
#include "store/bag.h"

#include <sys/stat.h>

/* Other programs write a client.json too, so that name alone does not make a client. */
bool client_is_at(const char *dir) {
    g_autofree char *path = g_build_filename(dir, CLIENT_MANIFEST, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || run_is_at(dir))
        return false;
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(GString) text = fs_read_file(path, JSON_BYTES_MAX, ignored);
    return text && strstr(text->str, CLIENT_FORMAT_FAMILY);
}

char *client_locate(const char *path) {
    return fs_find_above(path, client_is_at);
}

Client *client_read(const char *dir, Arena *arena, Problems *problems) {
    const char *path = arena_take(arena, g_build_filename(dir, CLIENT_MANIFEST, NULL));
    if (!fs_exists(path)) {
        problems_add(problems, RULE_INPUT_MISSING, IN_FILE(dir),
                     "%s is not a client: it has no " CLIENT_MANIFEST ".\nCheck the name. Or make "
                     "a client of the runs in it with " NAME_OPERATION("client.adopt") ".",
                     QUOTE(dir));
        return NULL;
    }
    g_autoptr(GString) text = fs_read_file(path, JSON_BYTES_MAX, problems);
    Check check = {problems, IN_FILE(path), arena};
    return text ? client_parse(text->str, text->len, &check) : NULL;
}

bool client_write(const Client *client, const char *dir, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *path = g_build_filename(dir, CLIENT_MANIFEST, NULL);
    Client written = *client;
    if (!written.runs.items)
        LIST_SET_EMPTY(arena, written.runs);
    FOR_EACH (run, written.runs)
        if (!g_utf8_validate(run->dir, -1, NULL))
            return problems_add(problems, RULE_ENCODING, IN_FILE(dir),
                                "The name of the folder %s is not UTF-8.\nRename it.",
                                QUOTE(run->dir));
    g_autoptr(GString) text = g_string_new("");
    JsonWriter json = json_writer(text, JSON_INDENTED);
    shape_write(&json, NULL, &CLIENT_SHAPE, &written);
    return client_parse(text->str, text->len, &(Check){problems, IN_FILE(path), arena}) &&
           fs_publish_bytes(path, FS_REPLACE, text->str, text->len, problems);
}

char *client_follow_link(const char *run_dir) {
    g_autofree char *path = g_build_filename(run_dir, CLIENT_LINK, NULL);
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(GString) way = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                 ? fs_read_file(path, JSON_BYTES_MAX, ignored)
                                 : NULL;
    if (!way)
        return NULL;
    g_autofree char *real = fs_real_path(run_dir);
    way->str[strcspn(way->str, "\r\n")] = '\0';
    g_autofree char *dir = g_canonicalize_filename(way->str, real);
    return client_is_at(dir) ? fs_path_from_here(dir) : NULL;
}

bool client_link_run(const char *folder, const char *run_dir, const char *client_dir,
                     Problems *problems) {
    g_autofree char *way = fs_relative_path(client_dir, run_dir);
    g_autofree char *above = client_locate(run_dir);
    g_autofree char *linked = client_follow_link(run_dir);
    bool is_in_nested_client = above && !fs_is_inside(client_dir, above);
    if (fs_is_inside(run_dir, client_dir) && !is_in_nested_client)
        return true;
    g_autofree char *path = g_build_filename(folder, CLIENT_LINK, NULL);
    g_autofree char *line = g_strconcat(way, "\n", NULL);
    return linked && fs_is_same(linked, client_dir)
               ? fs_sync_parent(path, problems)
               : fs_publish_bytes(path, FS_REPLACE, line, strlen(line), problems);
}

const char *client_inode_of(const char *run_dir, Arena *arena) {
    struct stat status;
    return stat(run_dir, &status) == 0 ? arena_printf(arena, "%ju", (uintmax_t)status.st_ino)
                                       : NULL;
}

/* In the order of their names, without hidden ones, links and unpacked bundles. */
static TextList folders_in(const char *dir, Arena *arena) {
    g_autoptr(GDir) folder = g_dir_open(dir, 0, NULL);
    TextList folders = {0};
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child =
            text_equal(dir, ".") ? g_strdup(name) : g_build_filename(dir, name, NULL);
        g_autofree char *declaration = g_build_filename(child, BAG_DECLARATION, NULL);
        if (name[0] != '.' && fs_is_folder(child) && !g_file_test(child, G_FILE_TEST_IS_SYMLINK) &&
            !fs_exists(declaration))
            *LIST_ADD(arena, folders) = arena_strdup(arena, child);
    }
    return text_list_sorted(folders, arena);
}

static void add_clients_under(TextList *clients, const char *dir, int depth, Arena *arena) {
    if (client_is_at(dir))
        *LIST_ADD(arena, *clients) = dir;
    TextList folders = depth > 0 && !run_is_at(dir) ? folders_in(dir, arena) : (TextList){0};
    FOR_EACH (folder, folders)
        add_clients_under(clients, *folder, depth - 1, arena);
}

TextList client_dirs_under(const char *dir, int depth, Arena *arena) {
    TextList clients = {0};
    add_clients_under(&clients, dir, depth, arena);
    return clients;
}

static void add_runs_under(RunHeadList *runs, const char *dir, int depth, Arena *arena) {
    TextList folders = depth > 0 ? folders_in(dir, arena) : (TextList){0};
    FOR_EACH (folder, folders) {
        const RunHead *head = run_read_head(*folder, arena);
        if (head)
            *LIST_ADD(arena, *runs) = head;
        else if (!run_is_at(*folder) && !client_is_at(*folder))
            add_runs_under(runs, *folder, depth - 1, arena);
    }
}

RunHeadList client_runs_under(const char *dir, int depth, Arena *arena) {
    RunHeadList runs = {0};
    add_runs_under(&runs, dir, depth, arena);
    return runs;
}
