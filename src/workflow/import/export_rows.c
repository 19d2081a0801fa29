#include "workflow/import/export_rows.h"

#include "base/encoding.h"
#include "base/json/writer.h"
#include "base/text.h"

enum { BLOCK = 64 * 1024 };
#define UNPACKED_MAX (INT64_C(4) << 30)

typedef struct {
    const ExportReader *reader;
    const Layout *layout;
    GString *record;
    Check *check;
} Table;

static void write_record(const Table *table, const CsvRow *row) {
    JsonWriter json = json_writer(g_string_truncate(table->record, 0), JSON_ONE_LINE);
    TextList titles = table->layout->titles;
    json_open_object(&json, NULL);
    for (size_t i = 0; i < MIN(titles.count, row->cells.count); i++)
        if (*row->cells.items[i])
            json_put_text(&json, titles.items[i], row->cells.items[i]);
    json_close_object(&json);
    g_string_truncate(table->record, strcspn(table->record->str, "\n"));
}

/* With no header, the first row shows the user what there is to name. */
static bool take_row(const Sheet *sheet, const CsvRow *row, void *context) {
    Table *table = context;
    Check *check = table->check;
    if (!table->layout) {
        CsvRow header = row_copy(sheet->header ? sheet->header : row, check->arena);
        table->layout = layout_find(table->reader->rules, header.cells, check->arena);
        check->place.line = header.line;
        if (!layout_check(table->layout, table->reader->rules, check))
            return false;
    }
    write_record(table, row);
    return table->reader->visit(
        &(ExportRow){table->layout, row->cells, row->line, table->record->str},
        table->reader->context);
}

static bool read_table(const Spool *bytes, ExportReader *reader, Check *check) {
    g_autoptr(GString) record = g_string_new("");
    const Sheet *sheet =
        sheet_walk(bytes, UNPACKED_MAX, (SheetColumns){reader->rules->columns, COLUMNS}, take_row,
                   &(Table){reader, NULL, record, check}, check);
    reader->legacy = sheet && sheet->legacy;
    return sheet != NULL;
}

static bool read_utf16_json(const Spool *bytes, const char *encoding, const ExportReader *reader,
                            Check *check) {
    g_autoptr(Spool) decoded = spool_new();
    g_autofree char *block = g_malloc(BLOCK);
    g_autoptr(GString) text = g_string_new("");
    for (int64_t at = 2; at < spool_length(bytes);) {
        ssize_t got = spool_read_at(bytes, block, BLOCK, at);
        if (got <= 0)
            return fs_fail(check->problems, "read", check->place.file);
        bool is_last = at + got == spool_length(bytes);
        size_t used = encoding_append_utf16(g_string_truncate(text, 0), encoding, block,
                                            (size_t)got, is_last);
        at += is_last ? got : (int64_t)used;
        if (!spool_add(decoded, text->str, text->len, check->problems))
            return false;
    }
    return export_rows_read_json(decoded, reader, check);
}

/* A table's title may open with a bracket too, but not with one before a quote or a brace. */
static bool opens_like_json(const char *text) {
    size_t opening = strspn(text, "{[ \t\r\n");
    return strcspn(text, "{[") < opening && strchr("\"]}", text[opening]);
}

bool export_rows_read(const Spool *bytes, ExportReader *reader, Check *check) {
    char start[1024];
    ssize_t got = spool_read_at(bytes, start, sizeof start, 0);
    if (got < 0)
        return fs_fail(check->problems, "read", check->place.file);
    g_autoptr(GString) opening = encoding_decode(start, (size_t)got);
    if (!opens_like_json(opening->str))
        return read_table(bytes, reader, check);
    const char *utf16 = encoding_utf16_name(start, (size_t)got);
    return utf16 ? read_utf16_json(bytes, utf16, reader, check)
                 : export_rows_read_json(bytes, reader, check);
}

const char *export_row_cell(const ExportRow *row, Column column) {
    ptrdiff_t position = row->layout->positions[column];
    if (position < 0)
        return row->layout->fixed[column];
    return (size_t)position < row->cells.count ? row->cells.items[position] : "";
}
