#include "base/text.h"

#include "base/phrase.h"

enum { REPLACEMENT = 0xFFFD, QUOTED_CHARACTERS = 120, LONGEST_WORD = 64 };

gunichar text_next(const char **cursor) {
    const char *at = *cursor;
    if ((unsigned char)*at < 0x80)
        return (gunichar) * (*cursor)++;
    if (at[0] == TEXT_NUL[0] && at[1] == TEXT_NUL[1]) {
        *cursor += 2;
        return 0;
    }
    gunichar character = g_utf8_get_char_validated(at, -1);
    bool valid = character <= 0x10FFFF;
    *cursor = valid ? g_utf8_next_char(at) : at + 1;
    return valid ? character : REPLACEMENT;
}

bool text_is_blank(const char *text) {
    while (text && *text) {
        gunichar character = text_next(&text);
        if (!g_unichar_isspace(character) && character != '\v' && character != 0x85 &&
            g_unichar_type(character) != G_UNICODE_FORMAT)
            return false;
    }
    return true;
}

bool text_is_control(gunichar character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

static void append_visible_character(GString *out, gunichar character) {
    if (character == '\n')
        g_string_append(out, "\\n");
    else if (character == '\t')
        g_string_append(out, "\\t");
    else if (text_is_control(character))
        g_string_append_printf(out, "\\u%04x", character);
    else
        g_string_append_unichar(out, character);
}

void text_append_visible(GString *out, const char *text) {
    while (*text)
        append_visible_character(out, text_next(&text));
}

char *text_normalize(const char *text, GNormalizeMode mode) {
    enum { PIECE_MIN = 256, PIECE_MAX = 1024 };
    GString *out = g_string_new("");
    while (*text) {
        /* An ASCII character never combines with the one before it, so the text can be cut
         * there. */
        size_t length = strnlen(text, PIECE_MIN);
        while (length < PIECE_MAX ? text[length] & 0x80 : (text[length] & 0xC0) == 0x80)
            length++;
        g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
        g_autofree char *piece = g_utf8_normalize(valid, -1, mode);
        g_string_append(out, piece);
        text += length;
    }
    return g_string_free(out, FALSE);
}

const char *text_shorten(const char *text, size_t most, Arena *arena) {
    const char *end = text;
    for (size_t i = 0; *end && i < most; i++)
        text_next(&end);
    return arena_printf(arena, "%.*s%s", (int)(end - text), text, *end ? "…" : "");
}

size_t text_width(const char *text) {
    size_t width = 0;
    while (*text) {
        gunichar character = text_next(&text);
        if (!g_unichar_iszerowidth(character))
            width += g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

Quoted text_quote(const char *value) {
    Quoted quoted = {"null"};
    if (!value)
        return quoted;
    g_autoptr(GString) shown = g_string_new("");
    for (int i = 0; *value && i < QUOTED_CHARACTERS && shown->len < sizeof quoted.text - 40; i++)
        append_visible_character(shown, text_next(&value));
    g_snprintf(quoted.text, sizeof quoted.text, "\"%s%s\"", shown->str, *value ? "…" : "");
    return quoted;
}

/* Edits from `a` to `b`, ignoring case; swapping two neighbours is one edit. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    unsigned char cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (unsigned char)(i + j);
                continue;
            }
            int change = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            int best = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + change);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[a_length][b_length];
}

const char *text_nearest(const char *typed, TextList candidates) {
    size_t length = strlen(typed);
    size_t allowed = length < 5 ? 1 : length < 12 ? 2 : 3;
    size_t least = allowed + 1;
    const char *nearest = NULL;
    FOR_EACH (candidate, candidates) {
        size_t other = strlen(*candidate);
        if (length > LONGEST_WORD || other > LONGEST_WORD)
            continue;
        size_t shared = MIN(length, other);
        size_t distance = MAX(length, other) - shared;
        if (distance <= allowed)
            distance = edit_distance(typed, length, *candidate, other);
        if (shared >= 3 && g_ascii_strncasecmp(typed, *candidate, shared) == 0)
            distance = MIN(distance, allowed);
        if (distance < least) {
            least = distance;
            nearest = *candidate;
        }
    }
    return nearest;
}

Quoted text_did_you_mean(const char *typed, TextList candidates) {
    Quoted hint = {""};
    const char *nearest = text_nearest(typed, candidates);
    if (nearest)
        g_snprintf(hint.text, sizeof hint.text, PHRASE("Did you mean %s? "), QUOTE(nearest));
    return hint;
}

Quoted text_count(size_t count, const char *one, const char *many) {
    char digits[24];
    int length = g_snprintf(digits, sizeof digits, "%zu", count);
    Quoted counted = {""};
    char *end = counted.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            /* Translators: what stands between the groups of digits in 1,200,000. */
            end += g_snprintf(end, 8, "%.7s", TR(","));
        *end++ = digits[i];
    }
    if (one)
        g_snprintf(end, sizeof counted.text - (gulong)(end - counted.text), " %s",
                   count == 1 ? one : many);
    return counted;
}

Quoted text_format(const char *format, ...) {
    Quoted formatted;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(formatted.text, sizeof formatted.text, format, arguments);
    va_end(arguments);
    return formatted;
}
