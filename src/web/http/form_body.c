#include "web/http/form_body.h"

#include "base/text.h"

#define URL_ENCODED "application/x-www-form-urlencoded"
#define MULTIPART "multipart/form-data"

enum { BOUNDARY_MAX = 70 };

/* Browsers send every line break as CRLF. */
static const char *clean_text(const char *bytes, size_t length, Arena *arena) {
    char *text = arena_take(arena, g_utf8_make_valid(bytes, (gssize)length));
    char *end = text;
    for (const char *at = text; *at; at++)
        if (at[0] != '\r' || at[1] != '\n')
            *end++ = *at;
    *end = '\0';
    return text;
}

Field form_text_field(const char *name, const char *bytes, size_t length, Arena *arena) {
    const char *value = clean_text(bytes, length, arena);
    return (Field){clean_text(name, strlen(name), arena), value, strlen(value)};
}

static bool starts_with(const char *text, const char *start) {
    return g_ascii_strncasecmp(text, start, strlen(start)) == 0;
}

bool form_body_is_known(const char *type) {
    return type && (starts_with(type, URL_ENCODED) || starts_with(type, MULTIPART));
}

static GString *unescape(const char *at, const char *end) {
    GString *text = g_string_new("");
    for (; at < end; at++) {
        if (*at == '%' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2])) {
            int byte = g_ascii_xdigit_value(at[1]) * 16 + g_ascii_xdigit_value(at[2]);
            g_string_append_c(text, (char)byte);
            at += 2;
        } else {
            g_string_append_c(text, *at == '+' ? ' ' : *at);
        }
    }
    return text;
}

static bool read_pairs(const char *at, Fields *fields, Arena *arena) {
    while (*(at += strspn(at, "&")) && fields->count <= FORM_FIELDS_MAX) {
        const char *sign = at + strcspn(at, "=&"), *end = strchrnul(sign, '&');
        g_autoptr(GString) name = unescape(at, sign);
        g_autoptr(GString) value = unescape(sign + (*sign == '='), end);
        *LIST_ADD(arena, *fields) = form_text_field(name->str, value->str, value->len, arena);
        at = end;
    }
    return true;
}

/* The value of `name` in a header like `form-data; name="a"`, or NULL. The caller frees it. */
static char *parameter(const char *header, const char *name) {
    for (const char *at = header + strcspn(header, ";\r"); *at == ';'; at += strcspn(at, ";\r")) {
        const char *key = at + 1 + strspn(at + 1, " \t"), *sign = key + strcspn(key, "=;\r");
        bool quoted = sign[0] == '=' && sign[1] == '"';
        const char *value = sign + (*sign == '=') + quoted;
        at = value + strcspn(value, quoted ? "\"\r" : ";\r");
        if ((size_t)(sign - key) == strlen(name) && starts_with(key, name))
            return g_strndup(value, (size_t)(at - value));
    }
    return NULL;
}

/* A part runs from the line break after one delimiter to the start of the next. */
static bool read_part(const char *at, const char *end, Fields *fields, Arena *arena) {
    const char *gap = memmem(at, (size_t)(end - at), "\r\n\r\n", 4);
    g_autofree char *headers = gap ? g_strndup(at, (size_t)(gap - at)) : NULL;
    const char *disposition = gap ? strcasestr(headers, "\r\nContent-Disposition:") : NULL;
    g_autofree char *name = disposition ? parameter(disposition + 2, "name") : NULL;
    if (!name)
        return false;
    g_autofree char *file_name = parameter(disposition + 2, "filename");
    const char *bytes = gap + 4;
    size_t length = (size_t)(end - bytes);
    *LIST_ADD(arena, *fields) = file_name ? (Field){clean_text(name, strlen(name), arena),
                                                    arena_strndup(arena, bytes, length), length,
                                                    clean_text(file_name, strlen(file_name), arena)}
                                          : form_text_field(name, bytes, length, arena);
    return true;
}

static bool read_parts(const char *type, const char *at, const char *end, Fields *fields,
                       Arena *arena) {
    g_autofree char *boundary = parameter(type, "boundary");
    if (!boundary || strlen(boundary) > BOUNDARY_MAX)
        return false;
    const char *delimiter = arena_printf(arena, "\r\n--%s", boundary);
    size_t size = strlen(delimiter);
    if (strncmp(at, delimiter + 2, size - 2) != 0)
        return false;
    for (at += size - 2; !starts_with(at, "--") && fields->count <= FORM_FIELDS_MAX;) {
        const char *next = memmem(at, (size_t)(end - at), delimiter, size);
        if (!next || !read_part(at, next, fields, arena))
            return false;
        at = next + size;
    }
    return true;
}

bool form_body_read(const char *type, const char *bytes, size_t length, Fields *fields,
                    Arena *arena) {
    bool whole = starts_with(type, MULTIPART)
                     ? read_parts(type, bytes, bytes + length, fields, arena)
                     : strlen(bytes) == length && read_pairs(bytes, fields, arena);
    return whole && fields->count > 0 && fields->count <= FORM_FIELDS_MAX;
}
