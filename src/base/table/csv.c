#include "base/table/csv.h"

#include "base/text.h"

#include <csv.h>

enum { PARSER_BLOCK = 64 * 1024 };

typedef struct {
    struct csv_parser parser;
    char stops[3]; /* what ends a cell */
    Arena *arena;
    const char *cell; /* set by the parser */
} CellReader;

static void take_cell(void *text, size_t length, void *context) {
    CellReader *reader = context;
    reader->cell = length ? cell_trim(text, length, reader->arena) : "";
}

static int is_space(unsigned char byte) {
    return byte == ' ';
}

static void start_parser(CellReader *reader) {
    csv_init(&reader->parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&reader->parser, (unsigned char)reader->stops[1]);
    csv_set_space_func(&reader->parser, is_space);
    csv_set_blk_size(&reader->parser, PARSER_BLOCK);
}

/* Reads the cell at `start` and gives its end, or NULL for a quote that is never closed. libcsv's
 * lax mode lets a stray quote swallow rows, so it runs strictly and is fed a cell at a time. */
static const char *read_cell(CellReader *reader, const char *start) {
    reader->cell = NULL;
    for (const char *at = start;;) {
        const char *end = at + strcspn(at, reader->stops);
        size_t length = (size_t)(end - at);
        if (csv_parse(&reader->parser, at, length, take_cell, NULL, reader) != length)
            break;
        csv_parse(&reader->parser, *end ? end : "\n", 1, take_cell, NULL, reader);
        if (reader->cell || end == start + strspn(start, " "))
            return end;
        if (!*end)
            return NULL;
        at = end + 1;
    }
    csv_free(&reader->parser);
    start_parser(reader);
    size_t length = strcspn(start, reader->stops);
    reader->cell = cell_trim(start, length, reader->arena);
    return start + length;
}

CsvRows csv_read(const char *text, char separator, size_t most, Arena *arena) {
    CellReader reader = {.stops = {'\n', separator}, .arena = arena};
    start_parser(&reader);
    const char *start = text;
    CsvRows read = {0};
    size_t line = 1;
    CsvRow row = {.line = line};
    bool filled = false;
    while (read.rows.count < most) {
        const char *end = read_cell(&reader, text);
        if (!end) {
            read.unclosed_line = line;
            break;
        }
        filled |= reader.cell && *reader.cell;
        *LIST_ADD(arena, row.cells) = reader.cell ? reader.cell : "";
        for (; text <= end; text++)
            line += *text == '\n';
        if (*end && *end == separator)
            continue;
        if (filled)
            *LIST_ADD(arena, read.rows) = row;
        read.length = (size_t)(end - start) + (*end != '\0');
        if (!*end)
            break;
        for (; *text == '\n'; text++)
            line++;
        row = (CsvRow){.line = line};
        filled = false;
    }
    csv_free(&reader.parser);
    return read;
}

/* Excel takes the full-width signs for the plain ones. */
static bool starts_formula(gunichar character) {
    return g_utf8_strchr("=+-@＝＋－＠", -1, character) != NULL;
}

static bool is_negative_number(const char *text) {
    char *end = NULL;
    return text[0] == '-' && g_ascii_isdigit(text[1]) && g_ascii_strtod(text, &end) < 0 && !*end;
}

static void flatten(const char *text, GString *cell) {
    const char *guard = is_negative_number(text) ? "" : "'";
    const char *gap = "";
    for (size_t units = 0; *text;) {
        gunichar character = text_next(&text);
        if (character == '\n') {
            gap = " ¶ ";
        } else if (cell_is_padding(character) || text_is_control(character)) {
            gap = *gap ? gap : " ";
        } else if (units >= CELL_UNITS_MAX) {
            g_string_append(cell, CELL_CUT_NOTE);
            return;
        } else {
            g_string_append(cell, units ? gap : starts_formula(character) ? guard : "");
            g_string_append_unichar(cell, character);
            units += (size_t)g_utf8_strlen(gap, -1) + 1 + (character > 0xFFFF);
            gap = "";
        }
    }
}

void csv_append_row(GString *out, TextList cells, CsvDialect dialect) {
    g_autoptr(GString) cell = g_string_new("");
    FOR_EACH (text, cells) {
        if (text != cells.items)
            g_string_append_c(out, dialect == CSV_PLAIN ? ',' : '\t');
        flatten(*text ? *text : "", g_string_truncate(cell, 0));
        /* Always quoted: LibreOffice splits at commas, semicolons and tabs alike. */
        size_t start = out->len;
        size_t size = cell->len ? csv_write(NULL, 0, cell->str, cell->len) : 0;
        csv_write(g_string_set_size(out, start + size)->str + start, size, cell->str, cell->len);
    }
    g_string_append(out, "\r\n");
}

GString *csv_encode(const GString *rows, CsvDialect dialect) {
    if (dialect == CSV_PLAIN)
        return g_string_new(rows->str);
    glong count = 0;
    g_autofree gunichar2 *units = g_utf8_to_utf16(rows->str, -1, NULL, &count, NULL);
    for (glong i = 0; i < count; i++)
        units[i] = GUINT16_TO_LE(units[i]);
    return g_string_new_len((const char *)units, count * 2);
}
