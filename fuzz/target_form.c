/* The workbench's forms. The input is read as a body in each encoding. Then its lines are encoded
 * as a browser would send them, and must arrive as they left. */
#include "base/text.h"
#include "trial.h"
#include "web/http/form_body.h"

#define BOUNDARY "----edge"

typedef enum { URL_ENCODED, MULTIPART, ENCODINGS } Encoding;
static const char *const TYPES[] = {"application/x-www-form-urlencoded",
                                    "multipart/form-data; boundary=" BOUNDARY};

static Fields read_body(const char *type, const char *bytes, size_t length, Arena *arena) {
    Fields fields = {0};
    if (!form_body_read(type, arena_strndup(arena, bytes, length), length, &fields, arena))
        return (Fields){0};
    FOR_EACH (field, fields) {
        g_assert_true(g_utf8_validate(field->name, -1, NULL));
        g_assert_true(field->file_name ? g_utf8_validate(field->file_name, -1, NULL)
                                       : g_utf8_validate_len(field->value, field->length, NULL));
        g_assert_cmpint(field->value[field->length], ==, '\0');
    }
    return fields;
}

/* Names repeat, as those of check boxes do. */
static const char *name_at(size_t position) {
    return position % 4 == 3 ? "a; filename=b" : "same";
}

static void append_field(GString *body, Encoding encoding, size_t position, const char *value) {
    if (encoding == MULTIPART) {
        g_string_append_printf(
            body, "--" BOUNDARY "\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n%s\r\n",
            name_at(position), value);
        return;
    }
    g_string_append(body, position ? "&" : "");
    g_string_append_uri_escaped(body, name_at(position), NULL, FALSE);
    g_string_append_uri_escaped(g_string_append_c(body, '='), value, NULL, FALSE);
}

static void expect_arrival(Encoding encoding, char **values, Arena *arena) {
    g_autoptr(GString) body = g_string_new("");
    for (size_t i = 0; values[i]; i++)
        append_field(body, encoding, i, values[i]);
    g_string_append(body, encoding == MULTIPART ? "--" BOUNDARY "--\r\n" : "");
    Fields fields = read_body(TYPES[encoding], body->str, body->len, arena);
    g_assert_cmpuint(fields.count, ==, g_strv_length(values));
    for (size_t i = 0; i < fields.count; i++) {
        g_assert_cmpstr(fields.items[i].name, ==, name_at(i));
        g_assert_cmpstr(fields.items[i].value, ==, values[i]);
        g_assert_null(fields.items[i].file_name);
    }
}

void fuzz_form(const Trial *trial) {
    g_autofree char *text = g_utf8_make_valid(trial->bytes, -1);
    g_auto(GStrv) values = g_strsplit(text, "\n", -1);
    for (Encoding encoding = 0; encoding < ENCODINGS; encoding++) {
        read_body(TYPES[encoding], trial->bytes, trial->length, trial->arena);
        if (!strstr(text, BOUNDARY))
            expect_arrival(encoding, values, trial->arena);
    }
    read_body(arena_printf(trial->arena, "multipart/form-data%s", values[0] ? values[0] : ""),
              trial->bytes, trial->length, trial->arena);
}
