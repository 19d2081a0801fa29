#include "base/json/writer.h"

#include "base/bytes.h"
#include "base/interner.h"
#include "base/text.h"

#include <math.h>

enum { DRAIN_BYTES = 256 * 1024, DECIMALS_KEPT = 1024 };

JsonWriter json_writer(GString *out, unsigned indented_depth) {
    return (JsonWriter){.out = out, .indented_depth = indented_depth};
}

/* GString's own appends cost more than the few bytes that most of these add. */
static inline char *room_for(GString *out, size_t most) {
    size_t length = out->len;
    if (out->allocated_len <= length + most)
        g_string_truncate(g_string_set_size(out, length + most), length);
    return out->str + length;
}

static inline void end_at(GString *out, char *end) {
    *end = '\0';
    out->len = (size_t)(end - out->str);
}

static inline void append(GString *out, const char *bytes, size_t length) {
    end_at(out, (char *)memcpy(room_for(out, length), bytes, length) + length);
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
    const char *end = text + strlen(text);
    char *to = room_for(out, (size_t)(end - text) + 2);
    *to++ = '"';
    while (true) {
        while (byte_is(*text, BYTE_PLAIN_IN_JSON))
            *to++ = *text++;
        if (text == end)
            break;
        end_at(out, to);
        append_special(out, text_next(&text));
        to = room_for(out, (size_t)(end - text) + 1);
    }
    *to++ = '"';
    end_at(out, to);
}

static void break_line(JsonWriter *writer) {
    append(writer->out, "\n", 1);
    for (unsigned i = 0; i < writer->depth; i++)
        append(writer->out, "  ", 2);
}

static void begin_value(JsonWriter *writer, const char *key) {
    bool indented = writer->depth > 0 && writer->depth <= writer->indented_depth;
    if (writer->needs_comma && writer->depth > 0)
        append(writer->out, ",", 1);
    if (indented)
        break_line(writer);
    if (key) {
        append_quoted(writer->out, key);
        append(writer->out, ":", 1);
        if (indented)
            append(writer->out, " ", 1);
    }
    writer->needs_comma = true;
}

static void open_bracket(JsonWriter *writer, const char *key, char bracket) {
    begin_value(writer, key);
    append(writer->out, &bracket, 1);
    writer->depth++;
    writer->needs_comma = false;
}

static void drain(JsonWriter *writer) {
    writer->drain(writer->out, writer->context);
    g_string_truncate(writer->out, 0);
}

/* Closing the outermost value also ends its line. */
static void close_bracket(JsonWriter *writer, char bracket) {
    bool indented = writer->needs_comma && writer->depth <= writer->indented_depth;
    writer->depth--;
    if (indented)
        break_line(writer);
    append(writer->out, &bracket, 1);
    if (writer->depth == 0)
        append(writer->out, "\n", 1);
    writer->needs_comma = true;
    if (writer->drain && (writer->depth == 0 || writer->out->len >= DRAIN_BYTES))
        drain(writer);
}

JsonWriter json_writer_for_piece(const JsonWriter *writer, bool is_first, GString *text) {
    return (JsonWriter){text, writer->indented_depth, writer->depth, .needs_comma = !is_first};
}

void json_put_piece(JsonWriter *writer, const GString *text) {
    writer->needs_comma = true;
    if (!writer->drain) {
        append(writer->out, text->str, text->len);
        return;
    }
    drain(writer);
    writer->drain(text, writer->context);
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
    append(writer->out, json, strlen(json));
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

void json_put_count(JsonWriter *writer, const char *key, int64_t count) {
    if (count)
        json_put_int(writer, key, count);
    else
        json_put_null(writer, key);
}

/* Finding the digits is slow, and the same small fractions come again and again. */
static const char *shortest_decimal(double value) {
    static const char *const FORMATS[] = {"%.15g", "%.16g", "%.17g"};
    static _Thread_local struct Decimal {
        double value;
        char text[32];
    } kept[DECIMALS_KEPT];
    struct Decimal *decimal =
        &kept[hash_bytes((const char *)&value, sizeof value, 0) % DECIMALS_KEPT];
    for (size_t i = 0; decimal->value != value && i < G_N_ELEMENTS(FORMATS); i++)
        decimal->value = g_ascii_strtod(
            g_ascii_formatd(decimal->text, sizeof decimal->text, FORMATS[i], value), NULL);
    return decimal->text;
}

void json_put_number(JsonWriter *writer, const char *key, double value) {
    if (!isfinite(value))
        json_put_null(writer, key);
    else if (value == floor(value) && fabs(value) < 1e15)
        json_put_int(writer, key, (int64_t)value);
    else
        json_put_raw(writer, key, shortest_decimal(value));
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
