#include "base/json_writer.h"

#include "base/text.h"

#include <math.h>

JsonWriter json_writer(GString *out, unsigned indented_depth) {
    return (JsonWriter){.out = out, .indented_depth = indented_depth};
}

static void append_special(GString *out, gunichar character) {
    if (character == '"' || character == '\\') {
        g_string_append_c(out, '\\');
        g_string_append_c(out, (char)character);
    } else if (character == '\n') {
        g_string_append(out, "\\n");
    } else if (text_is_control(character)) {
        g_string_append_printf(out, "\\u%04x", character);
    } else {
        g_string_append_unichar(out, character);
    }
}

static void append_quoted(GString *out, const char *text) {
    g_string_append_c(out, '"');
    while (*text) {
        const char *plain = text;
        while ((unsigned char)(*text - ' ') < 0x7F - ' ' && *text != '"' && *text != '\\')
            text++;
        g_string_append_len(out, plain, text - plain);
        if (*text)
            append_special(out, text_next(&text));
    }
    g_string_append_c(out, '"');
}

static void break_line(JsonWriter *writer) {
    g_string_append_c(writer->out, '\n');
    for (unsigned i = 0; i < writer->depth; i++)
        g_string_append_len(writer->out, "  ", 2);
}

static void begin_value(JsonWriter *writer, const char *key) {
    bool indented = writer->depth > 0 && writer->depth <= writer->indented_depth;
    if (writer->needs_comma && writer->depth > 0)
        g_string_append_c(writer->out, ',');
    if (indented)
        break_line(writer);
    if (key) {
        append_quoted(writer->out, key);
        g_string_append_len(writer->out, ": ", indented ? 2 : 1);
    }
    writer->needs_comma = true;
}

static void open_bracket(JsonWriter *writer, const char *key, char bracket) {
    begin_value(writer, key);
    g_string_append_c(writer->out, bracket);
    writer->depth++;
    writer->needs_comma = false;
}

/* Closing the outermost value also ends its line. */
static void close_bracket(JsonWriter *writer, char bracket) {
    bool indented = writer->needs_comma && writer->depth <= writer->indented_depth;
    writer->depth--;
    if (indented)
        break_line(writer);
    g_string_append_c(writer->out, bracket);
    if (writer->depth == 0)
        g_string_append_c(writer->out, '\n');
    writer->needs_comma = true;
}

void json_open_object(JsonWriter *writer, const char *key) {
    open_bracket(writer, key, '{');
}

void json_close_object(JsonWriter *writer) {
    close_bracket(writer, '}');
}

void json_open_list(JsonWriter *writer, const char *key) {
    open_bracket(writer, key, '[');
}

void json_close_list(JsonWriter *writer) {
    close_bracket(writer, ']');
}

void json_put_raw(JsonWriter *writer, const char *key, const char *json) {
    begin_value(writer, key);
    g_string_append(writer->out, json);
}

void json_put_null(JsonWriter *writer, const char *key) {
    json_put_raw(writer, key, "null");
}

void json_put_bool(JsonWriter *writer, const char *key, bool value) {
    json_put_raw(writer, key, value ? "true" : "false");
}

void json_put_int(JsonWriter *writer, const char *key, int64_t value) {
    char digits[24] = "";
    char *first = &digits[sizeof digits - 1];
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0)
        *--first = '-';
    json_put_raw(writer, key, first);
}

void json_put_number(JsonWriter *writer, const char *key, double value) {
    static const char *const FORMATS[] = {"%.15g", "%.16g", "%.17g"};
    if (!isfinite(value)) {
        json_put_null(writer, key);
    } else if (value == floor(value) && fabs(value) < 1e15) {
        json_put_int(writer, key, (int64_t)value);
    } else {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++)
            if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, FORMATS[i], value), NULL) ==
                value)
                break;
        json_put_raw(writer, key, text);
    }
}

void json_put_text(JsonWriter *writer, const char *key, const char *text) {
    if (!text) {
        json_put_null(writer, key);
        return;
    }
    begin_value(writer, key);
    append_quoted(writer->out, text);
}

void json_put_texts(JsonWriter *writer, const char *key, TextList texts) {
    if (!texts.items) {
        json_put_null(writer, key);
        return;
    }
    json_open_list(writer, key);
    FOR_EACH (text, texts)
        json_put_text(writer, NULL, *text);
    json_close_list(writer);
}
