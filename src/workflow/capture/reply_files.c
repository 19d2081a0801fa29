#include "workflow/capture/reply_files.h"

#include "base/encoding.h"
#include "sources/serp/reply_file.h"
#include "workflow/capture/chatgpt_files.h"

enum { OPENING_BYTES = 16 * 1024 };

static bool is_hidden(const char *name) {
    return name[0] == '.' || strstr(name, "/.");
}

bool reply_files_list(const char *path, TextList *files, size_t *others, Arena *arena,
                      Problems *problems) {
    TextList names = {0};
    if (fs_is_stdin(path) || !fs_is_folder(path))
        *LIST_ADD(arena, *files) = path;
    else if (!fs_list_tree(path, &names, arena, problems))
        return false;
    FOR_EACH (name, names) {
        const char *file = arena_take(arena, g_build_filename(path, *name, NULL));
        if (is_hidden(*name))
            continue;
        if (g_regex_match_simple("\\.(json|jsonl|ndjson)$", *name, G_REGEX_RAW | G_REGEX_CASELESS,
                                 0) &&
            g_file_test(file, G_FILE_TEST_IS_REGULAR))
            *LIST_ADD(arena, *files) = file;
        else
            ++*others;
    }
    return true;
}

static bool opens_like_reply(const char *path, Problems *problems) {
    if (fs_is_stdin(path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    g_auto(Fd) fd = fs_open_input(path, problems);
    char opening[OPENING_BYTES + 1] = "";
    ssize_t length = fd < 0 ? -1 : fs_read_at(fd, opening, OPENING_BYTES, 0);
    g_autoptr(GString) text = encoding_decode(opening, (size_t)MAX(length, 0));
    return reply_file_recognise(text->str);
}

bool reply_files_recognise(const char *path) {
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(Arena) arena = arena_new();
    TextList files = {0};
    size_t others = 0;
    bool found = false;
    reply_files_list(path, &files, &others, arena, ignored);
    FOR_EACH (file, files) {
        g_autofree char *name = g_path_get_basename(*file);
        if (chatgpt_files_is_conversations(name))
            return false;
        found = found || (opens_like_reply(*file, ignored) && !chatgpt_files_recognise(*file));
    }
    return found;
}
