#include "web/http/page_words.h"

#include "base/phrase.h"
#include "base/text.h"
#include "web/http/call.h"

static const char *served;

void page_words_hide_folder(const char *dir) {
    g_autofree char *real = fs_real_path(dir);
    served = text_equal(real, "/") ? NULL : g_intern_string(real);
}

const char *page_without_folder(const char *text, Arena *arena) {
    if (!served || !strstr(text, served))
        return text;
    GString *shown = g_string_new(text);
    g_string_replace(shown, arena_printf(arena, "%s/", served), "", 0);
    g_string_replace(shown, served, strrchr(served, '/') + 1, 0);
    return arena_take(arena, g_string_free(shown, FALSE));
}

const char *page_file_name(const char *path, Arena *arena) {
    const char *way = path ? page_without_folder(path, arena) : NULL;
    return way && g_path_is_absolute(way) ? arena_take(arena, g_path_get_basename(way)) : way;
}

static const char *translated(const char *text, Arena *arena) {
    return page_without_folder(phrase_translate(text, arena), arena);
}

const char *page_message(const char *text, Arena *arena) {
    Wording wording = page_wording(NULL);
    return text ? message_word(translated(text, arena), &wording, arena) : NULL;
}

Problem page_problem(Problem problem, const Operation *operation, Arena *arena) {
    Wording wording = page_wording(operation);
    problem.what = message_word(translated(problem.what, arena), &wording, arena);
    problem.remedy = message_word_remedy(translated(problem.remedy, arena), &wording, arena);
    problem.place.file = page_file_name(problem.place.file, arena);
    return problem;
}
