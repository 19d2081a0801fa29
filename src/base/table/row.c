#include "base/table/row.h"

bool cell_is_padding(gunichar character) {
    return g_unichar_isspace(character) || character == 0x200B || character == 0xFEFF;
}

const char *cell_trim(const char *text, size_t length, Arena *arena) {
    const char *end = text + length;
    while (text < end && cell_is_padding(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    while (text < end && cell_is_padding(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    return text < end ? arena_strndup(arena, text, (size_t)(end - text)) : "";
}

CsvRow row_copy(const CsvRow *row, Arena *arena) {
    CsvRow copy = {{ARENA_NEW(arena, const char *, row->cells.count), row->cells.count}, row->line};
    for (size_t i = 0; i < row->cells.count; i++)
        copy.cells.items[i] = *row->cells.items[i] ? arena_strdup(arena, row->cells.items[i]) : "";
    return copy;
}
