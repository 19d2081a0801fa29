#include "sources/paste/wordings.h"

#include "base/embedded.h"
#include "sources/common/prose.h"

#include <string.h>

static void append_wording(GString *pattern, const char *line) {
    for (; *line && *line != '\n'; line++) {
        if (*line == ' ')
            g_string_append(pattern, "\\h");
        else if (*line == '\'')
            g_string_append(pattern, "['’]");
        else
            g_string_append_c(pattern, *line);
    }
}

char *wordings_pattern(const char *section) {
    g_autofree char *title = g_strdup_printf("\n[%s]\n", section);
    const char *line = strstr(embedded_text("pastes/wordings.txt"), title);
    /* The file is compiled in, so a missing section is a fault of the build. */
    g_assert(line);
    /* With (?n), the file's brackets capture nothing. */
    GString *pattern = g_string_new("(?n:");
    for (line += strlen(title); *line && *line != '\n'; line = prose_next_line(line)) {
        append_wording(pattern, line);
        g_string_append_c(pattern, '|');
    }
    pattern->str[pattern->len - 1] = ')';
    return g_string_free(pattern, false);
}

GRegex *wordings_compile(const char *before, const char *section, const char *after) {
    g_autofree char *wordings = wordings_pattern(section);
    g_autofree char *pattern = g_strconcat(before, wordings, after, NULL);
    GRegex *regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_assert(regex);
    return regex;
}

GRegex *wordings_compile_whole(const char *section) {
    return wordings_compile("\\A", section, "\\z");
}

const char *wordings_find(const GRegex *wordings, const char *text, size_t length) {
    g_autoptr(GMatchInfo) match = NULL;
    int start;
    if (!length || !g_utf8_validate_len(text, length, NULL) ||
        !g_regex_match_full(wordings, text, (gssize)length, 0, 0, &match, NULL))
        return NULL;
    g_match_info_fetch_pos(match, 0, &start, NULL);
    return text + start;
}
