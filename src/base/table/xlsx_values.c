#include "base/table/xlsx_values.h"

#include "base/encoding.h"
#include "base/moment.h"

#include <math.h>
#include <string.h>

enum {
    ESCAPE_LENGTH = sizeof "_x000D_" - 1,
    DAYS_TO_1970 = 25569,
    DAYS_TO_1904 = 1462,
    LAST_DAY = 2958465
};

static bool is_escape(const char *at) {
    return at[0] == '_' && at[1] == 'x' && strspn(at + 2, "0123456789abcdefABCDEF") == 4 &&
           at[6] == '_';
}

static gunichar read_escape(const char **at) {
    gunichar unit = (gunichar)g_ascii_strtoull(*at + 2, NULL, 16);
    *at += ESCAPE_LENGTH;
    return unit;
}

void xlsx_unescape(GString *text) {
    g_autofree char *escaped = strstr(text->str, "_x") ? g_strdup(text->str) : NULL;
    if (escaped)
        g_string_truncate(text, 0);
    for (const char *at = escaped; at && *at;) {
        if (!is_escape(at)) {
            g_string_append_c(text, *at++);
            continue;
        }
        gunichar character = read_escape(&at);
        if (character >> 10 == 0x36 && is_escape(at))
            character = 0x10000 + ((character & 0x3FF) << 10) + (read_escape(&at) & 0x3FF);
        g_string_append_unichar(text,
                                character && g_unichar_validate(character) ? character : 0xFFFD);
    }
    encoding_unify_line_ends(text);
}

void xlsx_append_escaped(GString *out, const char *text) {
    for (; *text; text++)
        g_string_append_len(out, is_escape(text) ? "_x005F_" : text,
                            is_escape(text) ? ESCAPE_LENGTH : 1);
}

bool xlsx_format_is_date(int64_t id, const char *code) {
    if (!code)
        return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) ||
               (id >= 50 && id <= 58);
    /* Quoted words, [colours] and escaped letters are shown as they are. */
    for (const char *at = code; *at && *at != ';'; at++) {
        if (strchr("dmyhsDMYHS", *at))
            return true;
        const char *end = *at == '"'                     ? strchr(at + 1, '"')
                          : *at == '['                   ? strchr(at, ']')
                          : strchr("\\_*", *at) && at[1] ? at + 1
                                                         : at;
        at = end ? end : at;
    }
    return false;
}

const char *xlsx_number_text(double number, Arena *arena) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return arena_strdup(arena, g_ascii_formatd(text, sizeof text, "%.15g", number));
}

const char *xlsx_date_text(double serial, bool from_1904, Arena *arena) {
    if (!(serial >= 0 && serial < LAST_DAY - DAYS_TO_1904))
        return xlsx_number_text(serial, arena);
    /* The usual calendar has a 29 February 1900, as its day 60. */
    double days = serial - DAYS_TO_1970 + (from_1904 ? DAYS_TO_1904 : serial < 60);
    char *text = arena_strdup(arena, TIME_TEXT(llround(days * 86400) * MICROS_A_SECOND));
    text[strcspn(text, "Z")] = '\0';
    if (serial < 1)
        return strchr(text, 'T') + 1;
    if (g_str_has_suffix(text, "T00:00:00"))
        *strchr(text, 'T') = '\0';
    return text;
}
