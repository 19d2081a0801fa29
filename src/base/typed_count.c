#include "base/typed_count.h"

#include <glib.h>

#define GROUPED \
    "^[1-9][0-9]{0,2}([,.' \\x{A0}\\x{2009}\\x{202F}\\x{2019}])[0-9]{3}(\\1[0-9]{3})*\\z"

bool typed_count_parse(const char *text, int64_t least, int64_t most, int64_t *count) {
    bool is_grouped = g_utf8_validate(text, -1, NULL) && g_regex_match_simple(GROUPED, text, 0, 0);
    g_autoptr(GString) plain = g_string_new("");
    for (; *text; text++)
        if (!is_grouped || g_ascii_isdigit(*text))
            g_string_append_c(plain, *text);
    gint64 number = 0;
    if (!g_ascii_string_to_signed(plain->str, 10, least, most, &number, NULL))
        return false;
    *count = number;
    return true;
}
