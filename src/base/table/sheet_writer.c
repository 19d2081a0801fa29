#include "base/table/sheet_writer.h"

#include "base/os/scratch.h"
#include "base/table/csv.h"
#include "base/table/xlsx_values.h"
#include "base/text.h"

#include <math.h>
#include <xlsxwriter.h>

enum { PROSE_WIDTH = 60, SHORT_WIDTH = 14, PROSE_ROW_HEIGHT = 90 };

typedef struct {
    lxw_worksheet *worksheet;
    LIST_OF(ColumnLook) looks;
    lxw_row_t rows;
} WrittenTable;

struct SheetWriter {
    SheetFormat format;
    Problems *problems;
    Arena *arena;
    bool failed;
    GString *text;    /* scratch space */
    Spool *lines;     /* of a text file */
    Scratch *scratch; /* where the library makes a workbook */
    const char *workbook_path;
    lxw_workbook *workbook;
    lxw_format *title_format, *prose_format, *plain_format;
    LIST_OF(WrittenTable) tables;
};

bool path_names_workbook(const char *path) {
    const char *ending = path ? strrchr(path, '.') : NULL;
    return ending && g_ascii_strcasecmp(ending, ".xlsx") == 0;
}

static bool check_library(SheetWriter *writer, lxw_error error) {
    if (error != LXW_NO_ERROR && !writer->failed)
        problems_add(writer->problems, RULE_IO, NOWHERE,
                     "Cannot make the workbook: %s\nCheck that the temporary folder has room.",
                     lxw_strerror(error));
    writer->failed |= error != LXW_NO_ERROR;
    return !writer->failed;
}

static void start_workbook(SheetWriter *writer) {
    writer->scratch = scratch_new(writer->problems);
    writer->failed = !writer->scratch;
    if (writer->failed)
        return;
    writer->workbook_path = arena_printf(writer->arena, "%s/made.xlsx", writer->scratch->path);
    writer->workbook = workbook_new_opt(
        writer->workbook_path,
        &(lxw_workbook_options){.constant_memory = LXW_TRUE, .tmpdir = writer->scratch->path});
    if (!check_library(writer, writer->workbook ? LXW_NO_ERROR : LXW_ERROR_MEMORY_MALLOC_FAILED))
        return;
    writer->title_format = workbook_add_format(writer->workbook);
    format_set_bold(writer->title_format);
    format_set_bottom(writer->title_format, LXW_BORDER_THIN);
    writer->plain_format = workbook_add_format(writer->workbook);
    format_set_align(writer->plain_format, LXW_ALIGN_VERTICAL_TOP);
    writer->prose_format = workbook_add_format(writer->workbook);
    format_set_align(writer->prose_format, LXW_ALIGN_VERTICAL_TOP);
    format_set_text_wrap(writer->prose_format);
}

SheetWriter *sheet_writer_new(SheetFormat format, Problems *problems) {
    Arena *arena = arena_new();
    SheetWriter *writer = ARENA_NEW(arena, SheetWriter, 1);
    *writer = (SheetWriter){format, problems, arena, .text = g_string_new(""), spool_new()};
    if (format == SHEET_XLSX)
        start_workbook(writer);
    else /* Without a byte-order mark, Excel spoils the accents. */
        g_string_append(writer->text, TEXT_BOM);
    return writer;
}

void sheet_writer_free(SheetWriter *writer) {
    if (!writer)
        return;
    if (writer->workbook)
        workbook_close(writer->workbook);
    if (writer->scratch)
        scratch_free(writer->scratch);
    spool_free(writer->lines);
    g_string_free(writer->text, TRUE);
    arena_free(writer->arena);
}

static bool add_line(SheetWriter *writer, TextList cells) {
    CsvDialect dialect = writer->format == SHEET_CSV ? CSV_PLAIN : CSV_FOR_SPREADSHEETS;
    csv_append_row(writer->text, cells, dialect);
    g_autoptr(GString) bytes = csv_encode(writer->text, dialect);
    g_string_truncate(writer->text, 0);
    writer->failed = !spool_add(writer->lines, bytes->str, bytes->len, writer->problems);
    return !writer->failed;
}

static void set_up_column(SheetWriter *writer, const WrittenTable *table, lxw_col_t column,
                          const char *title) {
    ColumnLook look = table->looks.items[column];
    double width = look == LOOK_PROSE
                       ? PROSE_WIDTH
                       : MAX((double)strlen(title) + 4, look == LOOK_SHORT ? SHORT_WIDTH : 0);
    worksheet_set_column(table->worksheet, column, column, width, NULL);
    worksheet_write_string(table->worksheet, 0, column, title, writer->title_format);
    /* The list is an offer: the reader also takes x, oui and the like. */
    if (look == LOOK_YES_NO)
        worksheet_data_validation_range(
            table->worksheet, 1, column, LXW_ROW_MAX - 1, column,
            &(lxw_data_validation){.validate = LXW_VALIDATION_TYPE_LIST,
                                   .show_error = LXW_VALIDATION_OFF,
                                   .value_list = (void *)(const char *[]){"yes", "no", NULL}});
}

void sheet_writer_add_table(SheetWriter *writer, const char *name, TextList titles,
                            ColumnLook (*look_of)(const char *title)) {
    if (writer->format != SHEET_XLSX)
        add_line(writer, titles);
    if (writer->format != SHEET_XLSX || writer->failed)
        return;
    WrittenTable *table = LIST_ADD(writer->arena, writer->tables);
    *table = (WrittenTable){workbook_add_worksheet(writer->workbook, name), .rows = 1};
    if (!check_library(writer, table->worksheet ? LXW_NO_ERROR : LXW_ERROR_CREATING_TMPFILE))
        return;
    worksheet_freeze_panes(table->worksheet, 1, 0);
    FOR_EACH (title, titles) {
        *LIST_ADD(writer->arena, table->looks) = look_of(*title);
        set_up_column(writer, table, (lxw_col_t)(title - titles.items), *title);
    }
}

/* Its line breaks stay. The library drops a cell that is too long, and writes any bytes. */
static const char *fit_cell(const char *text, GString *out) {
    g_autoptr(GString) plain = g_string_new("");
    for (size_t units = 0; *text && units < CELL_UNITS_MAX; units++) {
        units += *text == '_' && text[1] == 'x' ? strlen("x005F_") : 0;
        gunichar character = text_next(&text);
        bool is_shown =
            character == '\n' || !(text_is_control(character) || (character & 0xFFFE) == 0xFFFE);
        if (is_shown ? character != '\n' || plain->len : character != '\r')
            g_string_append_unichar(plain, is_shown ? character : ' ');
        units += character > 0xFFFF;
    }
    xlsx_append_escaped(g_string_truncate(out, 0), plain->str);
    return g_string_append(out, *text ? CELL_CUT_NOTE : "")->str;
}

static lxw_error write_cell(SheetWriter *writer, const WrittenTable *table, lxw_col_t column,
                            const char *text) {
    ColumnLook look = table->looks.items[column];
    char *end = NULL;
    double number = look == LOOK_NUMBER ? g_ascii_strtod(text, &end) : 0;
    if (end && !*end && isfinite(number))
        return worksheet_write_number(table->worksheet, table->rows, column, number,
                                      writer->plain_format);
    /* Else the row of a long answer would fill the screen. */
    if (look == LOOK_PROSE && strlen(text) > (size_t)PROSE_WIDTH * 5)
        worksheet_set_row(table->worksheet, table->rows, PROSE_ROW_HEIGHT, NULL);
    return worksheet_write_string(table->worksheet, table->rows, column,
                                  fit_cell(text, writer->text),
                                  look == LOOK_PROSE ? writer->prose_format : writer->plain_format);
}

bool sheet_writer_add_row(SheetWriter *writer, size_t number, TextList cells) {
    if (writer->failed || writer->format != SHEET_XLSX)
        return !writer->failed && add_line(writer, cells);
    WrittenTable *table = &writer->tables.items[number];
    if (table->rows == LXW_ROW_MAX) {
        writer->failed = true;
        return problems_add(
            writer->problems, RULE_LIMIT, AT_FIELD("format"),
            "A table has more than the %s rows that a worksheet holds.\nUse " NAME_FIELD_AS(
                "format", "csv") ".",
            NUMBER(LXW_ROW_MAX));
    }
    FOR_EACH (cell, cells)
        if (*cell && **cell)
            check_library(writer,
                          write_cell(writer, table, (lxw_col_t)(cell - cells.items), *cell));
    table->rows++;
    return !writer->failed;
}

bool sheet_writer_publish(SheetWriter *writer, const char *path) {
    if (writer->failed || writer->format != SHEET_XLSX)
        return !writer->failed && spool_publish(writer->lines, path, FS_CREATE, writer->problems);
    FOR_EACH (table, writer->tables)
        worksheet_autofilter(table->worksheet, 0, 0, table->rows - 1,
                             (lxw_col_t)(table->looks.count - 1));
    if (!check_library(writer, workbook_close(g_steal_pointer(&writer->workbook))))
        return false;
    g_autoptr(Spool) made = spool_open(writer->workbook_path, writer->problems);
    return made && spool_publish(made, path, FS_CREATE, writer->problems);
}
