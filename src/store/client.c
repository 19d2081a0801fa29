#include "store/client.h"

#include "base/os/probe.h"
#include "base/text.h"
#include "store/bag.h"

#include <sys/stat.h>

/* Other programs write a client.json too, so that name alone does not make a client. */
static bool holds_client(const char *dir, Problems *problems) {
    g_autofree char *path = g_build_filename(dir, CLIENT_MANIFEST, NULL);
    g_autoptr(GString) text = probe_read_file(path, JSON_BYTES_MAX, problems);
    return text && !client_is_foreign(text->str, text->len) && !run_is_at(dir);
}

bool client_is_at(const char *dir) {
    g_autoptr(Problems) failures = problems_new();
    return holds_client(dir, failures) || problems_errors(failures);
}

static bool holds_forbidden_manifest(const char *dir) {
    g_autofree char *path = g_build_filename(dir, CLIENT_MANIFEST, NULL);
    return probe_is_file(path) && probe_is_forbidden(path);
}

void client_warn_if_forbidden(const char *path, Problems *problems) {
    g_autofree char *dir = fs_find_above(path, holds_forbidden_manifest);
    if (dir && !problems_has(problems, RULE_CYCLE_LEFT_OUT, dir))
        problems_add(problems, RULE_CYCLE_LEFT_OUT, IN_FILE(dir),
                     "You may not read the " CLIENT_MANIFEST " there, so cycles may be left out.\n"
                     "If that folder is this run's client, check the file's permissions.");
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

char *client_follow_link(const char *run_dir, Problems *problems) {
    g_autofree char *path = g_build_filename(run_dir, CLIENT_LINK, NULL);
    g_autoptr(GString) way =
        probe_is_file(path) ? fs_read_file(path, JSON_BYTES_MAX, problems) : NULL;
    if (!way)
        return NULL;
    g_autofree char *real = fs_real_path(run_dir);
    way->str[strcspn(way->str, "\r\n")] = '\0';
    g_autofree char *dir = g_canonicalize_filename(way->str, real);
    return client_is_at(dir) || holds_forbidden_manifest(dir) ? fs_path_from_here(dir) : NULL;
}

bool client_link_run(const char *folder, const char *run_dir, const char *client_dir,
                     Problems *problems) {
    g_autofree char *way = fs_relative_path(client_dir, run_dir);
    g_autofree char *above = client_locate(run_dir);
    size_t errors = problems_errors(problems);
    g_autofree char *linked = client_follow_link(run_dir, problems);
    if (problems_errors(problems) != errors)
        return false;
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
static TextList folders_in(const char *dir, Arena *arena, Problems *problems) {
    TextList all = probe_list_folders(dir, arena, problems);
    TextList folders = {0};
    FOR_EACH (folder, all) {
        g_autofree char *declaration = g_build_filename(*folder, BAG_DECLARATION, NULL);
        if (!fs_exists(declaration))
            *LIST_ADD(arena, folders) = *folder;
    }
    return folders;
}

static void add_clients_under(TextList *clients, const char *dir, int depth, Arena *arena,
                              Problems *problems) {
    if (client_is_at(dir))
        *LIST_ADD(arena, *clients) = dir;
    TextList folders =
        depth > 0 && !run_is_at(dir) ? folders_in(dir, arena, problems) : (TextList){0};
    FOR_EACH (folder, folders)
        add_clients_under(clients, *folder, depth - 1, arena, problems);
}

TextList client_dirs_under(const char *dir, int depth, Arena *arena, Problems *problems) {
    TextList clients = {0};
    add_clients_under(&clients, dir, depth, arena, problems);
    return clients;
}

static void add_runs_under(RunHeadList *runs, const char *dir, int depth, Arena *arena,
                           Problems *problems) {
    TextList folders = depth > 0 ? folders_in(dir, arena, problems) : (TextList){0};
    FOR_EACH (folder, folders) {
        const RunHead *head = run_read_head(*folder, arena, problems);
        if (head)
            *LIST_ADD(arena, *runs) = head;
        else if (!run_is_at(*folder) && !holds_client(*folder, problems))
            add_runs_under(runs, *folder, depth - 1, arena, problems);
    }
}

RunHeadList client_runs_under(const char *dir, int depth, Arena *arena, Problems *problems) {
    RunHeadList runs = {0};
    add_runs_under(&runs, dir, depth, arena, problems);
    return runs;
}
