/* In the catalogue a format has {1} and {2} for its values. The English may add a hint, as in
 * {1 count} or {2 field name}. A count is only ever digits. */
#include "base/phrase.h"

#include "base/text.h"
#include "base/workbench_language.h"

enum { VALUES_MAX = 9, DEPTH_MAX = 3 };

typedef struct {
    const char *start;
    size_t length;
} Value;

typedef struct {
    const char *own;
    size_t weight; /* the length of its fixed text; the heaviest format is the likeliest */
    Value values[VALUES_MAX + 1];
} Match;

/* The next placeholder, or the end of the format. */
static const char *find_placeholder(const char *format) {
    while (*format && !(format[0] == '{' && g_ascii_isdigit(format[1])))
        format++;
    return format;
}

static bool is_count(Value value) {
    return g_ascii_isdigit(*value.start) &&
           strspn(value.start, "0123456789,\u00a0\u202f") >= value.length;
}

/* Where a value ends: at the first of the fixed text after it, or at the last if nothing follows.
 */
static const char *find_fixed(const char *text, const char *fixed, size_t length) {
    size_t left = strlen(text);
    if (fixed[length])
        return memmem(text, left, fixed, length);
    return g_str_has_suffix(text, fixed) ? text + left - length : NULL;
}

static bool matches(const char *format, const char *text, Match *match) {
    const char *placeholder = find_placeholder(format);
    match->weight = (size_t)(placeholder - format);
    if (strncmp(text, format, match->weight) != 0)
        return false;
    text += match->weight;
    while (*placeholder) {
        const char *fixed = strchr(placeholder, '}') + 1, *next = find_placeholder(fixed);
        size_t length = (size_t)(next - fixed);
        const char *end = find_fixed(text, fixed, length);
        if (!end)
            return false;
        Value value = match->values[placeholder[1] - '0'] = (Value){text, (size_t)(end - text)};
        if (g_str_has_prefix(placeholder + 2, " count}") && !is_count(value))
            return false;
        match->weight += length;
        text = end + length;
        placeholder = next;
    }
    return !*text;
}

static Match best_match(const char *text) {
    Match best = {0};
    Translations formats = language_formats();
    FOR_EACH (format, formats) {
        Match match = {format->own};
        if (matches(format->english, text, &match) && match.weight > best.weight)
            best = match;
    }
    return best;
}

static const char *translate(const char *text, int depth, Arena *arena) {
    if (depth == DEPTH_MAX || (depth && *text == '"'))
        return text;
    Match match = best_match(text);
    if (!match.own)
        return g_ascii_islower(*text) ? TR(text) : text;
    GString *out = g_string_new("");
    const char *at = match.own;
    for (const char *next; *(next = find_placeholder(at)); at = strchr(next, '}') + 1) {
        Value value = match.values[next[1] - '0'];
        g_string_append_len(out, at, next - at);
        if (value.length)
            g_string_append(
                out, translate(arena_strndup(arena, value.start, value.length), depth + 1, arena));
    }
    return arena_take(arena, g_string_free(g_string_append(out, at), FALSE));
}

const char *phrase_translate(const char *english, Arena *arena) {
    return english ? translate(english, 0, arena) : NULL;
}

const char *phrase_capitalised(const char *text, Arena *arena) {
    if (!*text || !g_utf8_validate(text, -1, NULL))
        return text;
    char first[8] = "";
    g_unichar_to_utf8(g_unichar_totitle(g_utf8_get_char(text)), first);
    return arena_printf(arena, "%s%s", first, g_utf8_next_char(text));
}
