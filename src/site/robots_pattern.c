#include "site/robots_pattern.h"

#include <string.h>

/* The reserved characters differ from their escapes, but for * and $, which a pattern can only
 * mean literally by escaping them. */
#define KEPT_AS_WRITTEN ":/?[]@!&'()+,;=%"

static bool is_unreserved(char byte) {
    return g_ascii_isalnum(byte) || (byte && strchr("-._~", byte));
}

static void append_normal(GString *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        char byte = text[i];
        bool is_escape = byte == '%' && i + 2 < length && g_ascii_isxdigit(text[i + 1]) &&
                         g_ascii_isxdigit(text[i + 2]);
        if (is_escape) {
            byte =
                (char)(g_ascii_xdigit_value(text[i + 1]) * 16 + g_ascii_xdigit_value(text[i + 2]));
            i += 2;
        }
        if (is_unreserved(byte) || (!is_escape && strchr(KEPT_AS_WRITTEN, byte)))
            g_string_append_c(out, byte);
        else
            g_string_append_printf(out, "%%%02X", (unsigned char)byte);
    }
}

RobotsPattern robots_pattern_parse(const char *written, Arena *arena) {
    RobotsPattern pattern = {.ends = g_str_has_suffix(written, "$")};
    g_autoptr(GString) piece = g_string_new("");
    const char *end = written + strlen(written) - pattern.ends;
    for (const char *at = written; at <= end;) {
        size_t length = MIN(strcspn(at, "*"), (size_t)(end - at));
        append_normal(g_string_truncate(piece, 0), at, length);
        *LIST_ADD(arena, pattern.pieces) = arena_strdup(arena, piece->str);
        pattern.length += piece->len;
        at += length + 1;
    }
    pattern.length += pattern.pieces.count - 1 + pattern.ends;
    return pattern;
}

GString *robots_pattern_path(const char *url) {
    const char *start = url + strcspn(url, "/?#");
    if (start > url && start[-1] == ':' && g_str_has_prefix(start, "//"))
        start += 2 + strcspn(start + 2, "/?#");
    GString *path = g_string_new(*start == '/' ? "" : "/");
    append_normal(path, start, strcspn(start, "#"));
    return path;
}

/* The earliest place for each piece leaves the most for the rest, so nothing is tried twice. */
bool robots_pattern_matches(const RobotsPattern *pattern, const GString *path) {
    const char **pieces = pattern->pieces.items;
    size_t last = pattern->pieces.count - 1;
    if (strncmp(path->str, pieces[0], strlen(pieces[0])) != 0)
        return false;
    const char *at = path->str + strlen(pieces[0]);
    for (size_t i = 1; i <= last; i++) {
        if (i == last && pattern->ends)
            return g_str_has_suffix(at, pieces[i]);
        at = strstr(at, pieces[i]);
        if (!at)
            return false;
        at += strlen(pieces[i]);
    }
    return !pattern->ends || !*at;
}
