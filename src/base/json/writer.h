/* A streaming JSON writer. It appends to a string that the caller owns, and may empty between
 * calls. `key` names a member inside an object, and is NULL elsewhere. */
#pragma once

#include "base/list.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { JSON_ONE_LINE = 0, JSON_INDENTED = 1000 };

typedef struct {
    GString *out;
    unsigned indented_depth; /* values nested deeper than this share a line */
    unsigned depth;
    bool needs_comma;
    /* Where it is set, it is handed the text piece by piece, and `out` is emptied each time. */
    void (*drain)(const GString *piece, void *context);
    void *context;
} JsonWriter;

JsonWriter json_writer(GString *out, unsigned indented_depth);

/* A writer for values that another thread writes into `text`, to be added afterwards to the list
 * that `writer` has just opened. A piece holds at least one value. */
JsonWriter json_writer_for_piece(const JsonWriter *writer, bool is_first, GString *text);
void json_put_piece(JsonWriter *writer, const GString *text);

void json_open_object(JsonWriter *writer, const char *key);
void json_close_object(JsonWriter *writer);
void json_open_list(JsonWriter *writer, const char *key);
void json_close_list(JsonWriter *writer);

void json_put_null(JsonWriter *writer, const char *key);
void json_put_bool(JsonWriter *writer, const char *key, bool value);
void json_put_int(JsonWriter *writer, const char *key, int64_t value);
/* For what is counted from 1, so that 0 gives null. */
void json_put_count(JsonWriter *writer, const char *key, int64_t count);
/* The shortest decimal that reads back the same. NaN, which stands for missing, gives null. */
void json_put_number(JsonWriter *writer, const char *key, double value);
/* NULL gives null. Bytes that are not UTF-8 become U+FFFD. */
void json_put_text(JsonWriter *writer, const char *key, const char *text);
/* A missing list gives null. */
void json_put_texts(JsonWriter *writer, const char *key, TextList texts);
/* `json` is already JSON. */
void json_put_raw(JsonWriter *writer, const char *key, const char *json);
