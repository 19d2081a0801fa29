#include "site/page_signs.h"

#include "base/embedded.h"
#include "base/text.h"

enum { HEADING_BYTES_MAX = 300 };

#define PART_BREAK "[|:·•—–!]|(?:\\s-|\\.)\\s"
#define ERROR_WORDS "(?:404|error|erreur|fehler|oo+ps|sorry)"

static TextList signs_in(const char *name, Arena *arena) {
    g_auto(GStrv) lines = g_strsplit(embedded_text(name), "\n", -1);
    TextList signs = {0};
    for (char **line = lines; *line; line++)
        if (**line && **line != '#')
            *LIST_ADD(arena, signs) = arena_strdup(arena, *line);
    return signs;
}

static const char *replace(const char *text, const char *pattern, const char *with, Arena *arena) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return g_strstrip(
        arena_take(arena, g_regex_replace_literal(regex, text, -1, 0, with, 0, NULL)));
}

/* "Page not found | Acme" gives "page not found" and "acme". */
static TextList parts_of(const char *heading, Arena *arena) {
    TextList parts = {0};
    if (!heading || strlen(heading) > HEADING_BYTES_MAX)
        return parts;
    g_autofree char *lower = g_utf8_strdown(heading, -1);
    g_auto(GStrv) written = g_regex_split_simple(PART_BREAK, lower, 0, 0);
    for (char **part = written; *part; part++)
        *LIST_ADD(arena, parts) = replace(*part, "[^\\pL\\pN]+", " ", arena);
    return parts;
}

const char *page_signs_challenge_mark(const char *markup, Arena *arena) {
    g_autofree char *lower = g_ascii_strdown(markup, -1);
    TextList marks = signs_in("site/challenge-marks.txt", arena);
    FOR_EACH (mark, marks)
        if (strstr(lower, *mark))
            return *mark;
    return NULL;
}

const char *page_signs_challenge_heading(const char *heading, Arena *arena) {
    TextList parts = parts_of(heading, arena);
    TextList titles = signs_in("site/challenge-titles.txt", arena);
    FOR_EACH (part, parts)
        if (text_list_has(titles, *part))
            return heading;
    return NULL;
}

const char *page_signs_missing_heading(const char *heading, Arena *arena) {
    TextList parts = parts_of(heading, arena);
    TextList titles = signs_in("site/missing-titles.txt", arena);
    FOR_EACH (part, parts) {
        const char *rest = replace(*part, "\\b" ERROR_WORDS "\\b", "", arena);
        if (*rest ? text_list_has(titles, rest) : strstr(*part, "404") != NULL)
            return heading;
    }
    return NULL;
}
