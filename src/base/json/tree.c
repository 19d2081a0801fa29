#include "base/json/tree.h"

#include <string.h>

enum { ESCAPE_BYTES = 6 };
#define AMOUNT_MAX 1e14

/* The unit that \uXXXX stands for, or -1. */
static int escaped_unit(const char *text) {
    if (text[0] != '\\' || text[1] != 'u')
        return -1;
    int unit = 0;
    for (int i = 2; i < ESCAPE_BYTES; i++) {
        if (!g_ascii_isxdigit(text[i]))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(text[i]);
    }
    return unit;
}

/* Services cut snippets in the middle of an emoji, and Jansson would refuse the whole text. */
static void mend_escapes(char *text) {
    for (char *at = strchr(text, '\\'); at && at[1]; at = strchr(at + 2, '\\')) {
        int unit = escaped_unit(at);
        if ((unit & ~0x3FF) == 0xD800 && (escaped_unit(at + ESCAPE_BYTES) & ~0x3FF) == 0xDC00)
            at += ESCAPE_BYTES;
        else if (unit == 0 || (unit & ~0x7FF) == 0xD800)
            at[2] = at[3] = at[4] = 'f', at[5] = 'd';
    }
}

json_t *json_tree_parse_unbounded(const char *bytes, size_t length, size_t *line) {
    g_autoptr(GString) text = g_string_new_len(bytes, (gssize)length);
    mend_escapes(text->str);
    json_error_t error;
    json_t *tree = json_loadb(text->str, text->len, JSON_DECODE_INT_AS_REAL, &error);
    *line = (size_t)MAX(error.line, 1);
    return tree;
}

json_t *json_tree_parse(const char *bytes, size_t length, size_t *line) {
    *line = 1;
    return json_has_too_many_values(bytes, length) ? NULL
                                                   : json_tree_parse_unbounded(bytes, length, line);
}

json_t *json_at(const json_t *value, const char *path) {
    size_t length = strcspn(path, ".");
    json_t *member = json_object_getn(value, path, length);
    return member && path[length] ? json_at(member, path + length + 1) : member;
}

const char *json_text_at(const json_t *value, const char *path) {
    const char *text = json_string_value(json_at(value, path));
    return text && *text ? text : NULL;
}

bool json_is_amount(const json_t *value) {
    return json_is_number(value) && json_number_value(value) >= 0 &&
           json_number_value(value) < AMOUNT_MAX;
}
