#include "base/markup/visible_line.h"

#include "base/markup/markdown.h"

/* Overwritten with this, a source's marker goes with the space before it. */
enum { DROPPED = '\1' };

static char *without_sources(const Markdown *markdown, Arena *arena) {
    char *text = arena_strndup(arena, markdown->text, markdown->length);
    FOR_EACH (run, markdown->runs)
        if (run->kind == MARKDOWN_CHIP || run->kind == MARKDOWN_IMAGE)
            memset(text + run->span.start, DROPPED, run->span.end - run->span.start);
    FOR_EACH (block, markdown->blocks)
        if (block->kind == MARKDOWN_CELL)
            text[block->span.end] = '|';
    return text;
}

static char *replace_all(const char *text, const char *pattern, const char *with, Arena *arena) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return arena_take(arena, g_regex_replace(regex, text, -1, 0, with, 0, NULL));
}

const char *markdown_visible_line(const char *extract, Arena *arena) {
    static const struct {
        const char *pattern, *with;
    } STEPS[] = {
        {" ?\\(\\x01[\\x01 ,;]*\\)| ?\\x01+", ""},
        {"\\*{2,}|~~|`", ""},
        {"\\[([^][]*)\\]\\(http[^ )]*$", "\\1"},
        {"\\]\\(http[^ )]*\\)?", ""},
        {"[ \\t\\r\\n]+", " "},
        {"^[ |]+|(?<![ |])[ |]+$", ""},
        {" ?\\|[ |]*", " · "},
    };
    Markdown markdown = markdown_parse(extract, arena);
    const char *line = without_sources(&markdown, arena);
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++)
        line = replace_all(line, STEPS[i].pattern, STEPS[i].with, arena);
    return *line ? line : extract;
}
