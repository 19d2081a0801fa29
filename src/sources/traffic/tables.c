#include "sources/traffic/tables.h"

#include "base/table/csv.h"
#include "base/table/sheet_header.h"
#include "base/table/text_rows.h"
#include "base/table/xlsx.h"
#include "base/text.h"
#include "base/zip/reader.h"

enum { BYTES_MAX = EXPORT_MEGABYTES_MAX * 1024 * 1024, NOTES_MAX = 200, TITLES_MAX = 500 };

typedef struct {
    ExportTables *tables;
    ExportTable next; /* gathers the notes */
    bool is_in_table;
    size_t cells, bytes;
    Check *check;
} Reading;

static bool refuse_large(Check *check) {
    check->place.line = 0;
    return check_report(check, RULE_LIMIT, NULL,
                        "The export holds more than %d MiB, %s cells or %s tables.\n"
                        "Download a shorter period, or fewer columns.",
                        EXPORT_MEGABYTES_MAX, NUMBER(EXPORT_CELLS_MAX), NUMBER(EXPORT_TABLES_MAX));
}

static bool has_figure(const CsvRow *row) {
    FOR_EACH (cell, row->cells)
        if (**cell && !(*cell)[strspn(*cell, "0123456789.,%")])
            return true;
    return false;
}

static bool is_header(const Reading *reading, const CsvRow *row) {
    if (row->cells.count > TITLES_MAX || header_find_column(EXPORT_COLUMNS.items, row, NULL) < 0)
        return false;
    /* Among a table's rows, a lone word like "visitors" is only a value. */
    size_t known = 0;
    FOR_EACH (column, EXPORT_COLUMNS)
        known += header_find_column(column, row, NULL) >= 0;
    return row->cells.count > 1 && (!reading->is_in_table || known > 2);
}

static void begin_table(Reading *reading, const CsvRow *row) {
    Arena *arena = reading->check->arena;
    CsvRow *header = ARENA_NEW(arena, CsvRow, 1);
    *header = row_copy(row, arena);
    ExportTable *table = LIST_ADD(arena, *reading->tables);
    *table = reading->next;
    table->sheet = (Sheet){EXPORT_COLUMNS, header,
                           .positions = ARENA_NEW(arena, ptrdiff_t, EXPORT_COLUMN_COUNT)};
    for (size_t i = 0; i < EXPORT_COLUMN_COUNT; i++)
        table->sheet.positions[i] = header_find_column(&EXPORT_COLUMNS.items[i], header, NULL);
    reading->next.notes = (TextList){0};
    reading->is_in_table = true;
}

static void add_note(Reading *reading, const CsvRow *row) {
    reading->is_in_table = false;
    if (reading->next.notes.count == NOTES_MAX)
        reading->next.notes = (TextList){0};
    TextList filled = row->cells;
    while (filled.count > 1 && !*filled.items[filled.count - 1])
        filled.count--;
    g_autofree char *line = text_list_join(filled, ", ");
    const char *note = line + 1;
    Arena *arena = reading->check->arena;
    *LIST_ADD(arena, reading->next.notes) = cell_trim(note, strlen(note), arena);
}

static bool count_row(Reading *reading, const CsvRow *row, bool is_text) {
    /* A row of text alone costs a search among all titles. */
    enum { TEXT_CELL_COST = 20 };
    reading->cells += row->cells.count * (is_text ? TEXT_CELL_COST : 1);
    FOR_EACH (cell, row->cells)
        reading->bytes += strlen(*cell);
    return (reading->cells <= EXPORT_CELLS_MAX && reading->bytes <= BYTES_MAX &&
            reading->tables->count <= EXPORT_TABLES_MAX) ||
           refuse_large(reading->check);
}

/* Where its own separator is another, Excel opens a CSV file as one column, and saves it so. */
static CsvRow split_lone_cell(const CsvRow *row, Arena *arena) {
    if (row->cells.count != 1 || !strchr(row->cells.items[0], ','))
        return *row;
    CsvRows split = csv_read(row->cells.items[0], ',', 1, arena);
    return split.rows.count ? (CsvRow){split.rows.items[0].cells, row->line} : *row;
}

static bool take_row(const CsvRow *given, void *context) {
    Reading *reading = context;
    Arena *arena = reading->check->arena;
    CsvRow row = split_lone_cell(given, arena);
    bool is_text = !has_figure(&row);
    if (!count_row(reading, &row, is_text))
        return false;
    bool is_comment = is_text && row.cells.count && *row.cells.items[0] == '#';
    if (is_text && !is_comment && is_header(reading, &row))
        begin_table(reading, &row);
    else if (reading->is_in_table && !is_comment)
        *LIST_ADD(arena, reading->tables->items[reading->tables->count - 1].sheet.rows) =
            row_copy(&row, arena);
    else if (is_comment)
        add_note(reading, &row);
    return true;
}

static void begin_part(Reading *reading, const char *name) {
    reading->next = (ExportTable){reading->check->place.file,
                                  arena_strdup(reading->check->arena, name), .decimal_mark = '.'};
    reading->is_in_table = false;
}

static int choose_separator(char *start, void *context) {
    Reading *reading = context;
    SheetLayout layout = header_find_in_text(start, EXPORT_COLUMNS);
    reading->next.decimal_mark = layout.separator == ';' ? ',' : '.';
    return layout.line ? layout.separator : ',';
}

static bool read_text(Reading *reading, const Spool *bytes, const char *name) {
    begin_part(reading, name);
    return text_rows_read(bytes, &(TextRows){choose_separator, take_row, reading}, reading->check);
}

static bool read_workbook(Reading *reading, const Spool *bytes) {
    Check *check = reading->check;
    size_t errors = check->errors;
    g_autoptr(Workbook) workbook = workbook_read((XlsxFile){bytes, 4LL * BYTES_MAX, check});
    if (!workbook)
        return false;
    FOR_EACH (worksheet, workbook->worksheets) {
        begin_part(reading, worksheet->name);
        if (!workbook_visit_rows(workbook, worksheet, take_row, reading) || check->errors > errors)
            return false;
    }
    return true;
}

static bool read_member(Reading *reading, Zip *zip, const char *name, int64_t *room) {
    Problems *problems = reading->check->problems;
    g_autoptr(Spool) bytes = spool_new();
    char block[16 * 1024];
    ssize_t count;
    while ((count = zip_read(zip, block, sizeof block, problems)) > 0) {
        *room -= count;
        if (*room < 0)
            return refuse_large(reading->check);
        if (!spool_add(bytes, block, (size_t)count, problems))
            return false;
    }
    return count == 0 && read_text(reading, bytes, name);
}

/* A workbook is a ZIP too. A Mac adds a hidden twin of each file. */
static bool read_zip(Reading *reading, const Spool *bytes) {
    Problems *problems = reading->check->problems;
    g_autoptr(Zip) zip = zip_open_spool(bytes, reading->check->place.file, problems);
    int64_t room = BYTES_MAX;
    const char *name = NULL;
    while (zip && zip_next(zip, &name, problems)) {
        if (!name)
            return true;
        if (text_equal(name, "workbook.xml"))
            return read_workbook(reading, bytes);
        g_autofree char *lower = g_ascii_strdown(name, -1);
        if (*name != '.' && g_str_has_suffix(lower, ".csv") &&
            !read_member(reading, zip, lower, &room))
            return false;
    }
    return false;
}

bool export_tables_read(const Spool *bytes, ExportTables *tables, Check *check) {
    char start[8] = "";
    if (spool_read_at(bytes, start, sizeof start - 1, 0) < 0)
        return fs_fail(check->problems, "read", check->place.file);
    if (spool_length(bytes) > BYTES_MAX)
        return refuse_large(check);
    if (g_str_has_prefix(start, "%PDF") || g_str_has_prefix(start, "\xD0\xCF\x11\xE0"))
        return check_report(check, RULE_SHEET_FORMAT, NULL,
                            "This is a PDF, an old .xls workbook or one with a password.\n"
                            "Download the report again as CSV.");
    Reading reading = {tables, .check = check};
    g_autofree char *name = g_path_get_basename(check->place.file);
    return zip_recognise(start, sizeof start) ? read_zip(&reading, bytes)
                                              : read_text(&reading, bytes, name);
}
