#include "base/table/sheet.h"

#include "base/table/sheet_header.h"
#include "base/table/text_rows.h"
#include "base/table/xlsx.h"
#include "base/text.h"
#include "base/zip/reader.h"

/* For a table that is kept in memory. */
enum { KEPT_MEGABYTES_MAX = 64, KEPT_UNPACKED_MAX = 256 * 1024 * 1024 };

static void place_columns(Sheet *sheet, Check *check) {
    check->place.line = sheet->header->line;
    FOR_EACH (column, sheet->columns) {
        const char *duplicate = NULL;
        ptrdiff_t position = header_find_column(column, sheet->header, &duplicate);
        sheet->positions[column - sheet->columns.items] = position;
        if (duplicate)
            check_report(check, RULE_SHEET_FORMAT, NULL,
                         "Two columns, %s and %s, could each be \"%s\".\nRename or delete one.",
                         QUOTE(sheet->header->cells.items[position]), QUOTE(duplicate),
                         column->name);
        else if (position < 0 && column->required)
            check_report(check, RULE_SHEET_FORMAT, NULL,
                         "The header has no column \"%s\".\nPut that column, or its title, back.",
                         column->name);
    }
}

static void check_width(const Sheet *sheet, const CsvRow *row, Check *check) {
    size_t beyond = sheet->header->cells.count;
    while (beyond < row->cells.count && !*row->cells.items[beyond])
        beyond++;
    check->place.line = row->line;
    if (beyond < row->cells.count)
        check_report(check, RULE_SHEET_FORMAT, NULL,
                     "%s stands beyond the header's last column.\nGive its column a title, or "
                     "put double quotes around any cell that holds the separator.",
                     QUOTE(row->cells.items[beyond]));
}

typedef struct {
    Sheet *sheet;
    size_t header_line; /* 0 when there is no header */
    bool is_workbook;
    SheetVisit visit;
    void *context;
    Check *check;
} Walk;

static bool take_row(const CsvRow *row, void *context) {
    Walk *walk = context;
    Sheet *sheet = walk->sheet;
    Check *check = walk->check;
    if (!sheet->header && row->line < walk->header_line) {
        *LIST_ADD(check->arena, sheet->above) = row_copy(row, check->arena);
        return sheet->above.count <= HEADER_ROWS_MAX;
    }
    if (!sheet->header && row->line == walk->header_line) {
        CsvRow *header = ARENA_NEW(check->arena, CsvRow, 1);
        *header = row_copy(row, check->arena);
        sheet->header = header;
        size_t errors = check->errors;
        place_columns(sheet, check);
        return check->errors == errors;
    }
    /* Tables pasted one under another repeat their header. */
    const char *first = sheet_cell(sheet, row, 0);
    if (sheet->header && (header_is_title(sheet->columns.items, first) ||
                          text_equal(first, sheet_cell(sheet, sheet->header, 0))))
        return true;
    /* A workbook has no separator to go astray, so a cell beyond its header is only a note. */
    if (sheet->header && !walk->is_workbook)
        check_width(sheet, row, check);
    return walk->visit(sheet, row, walk->context);
}

static bool is_json(const char *text) {
    size_t opening = strspn(text, "{[ \t\r\n");
    return strcspn(text, "{[") < opening && text[opening] == '"';
}

static int choose_separator(char *text, void *context) {
    Walk *walk = context;
    if (is_json(text)) {
        check_report(walk->check, RULE_SHEET_FORMAT, NULL,
                     "This is JSON, and not a list or a table.\nGive a text file or a spreadsheet. "
                     "An earlier panel goes after " NAME_FIELD("from") ".");
        return -1;
    }
    SheetLayout layout = header_find_in_text(text, walk->sheet->columns);
    walk->header_line = layout.line;
    return layout.separator;
}

typedef struct {
    SheetColumns columns;
    SheetLayout layout;
    size_t rows;
} SheetTop;

static bool rate_row(const CsvRow *row, void *context) {
    SheetTop *top = context;
    header_consider(&top->layout, top->columns, row, 0);
    return ++top->rows < HEADER_ROWS_MAX;
}

static bool is_better(const SheetTop *top, const SheetTop *best) {
    return top->layout.known > best->layout.known || (top->rows && !best->rows);
}

static bool walk_workbook(XlsxFile file, Walk *walk) {
    g_autoptr(Workbook) workbook = workbook_read(file);
    if (!workbook)
        return false;
    SheetTop *tops = ARENA_NEW(walk->check->arena, SheetTop, workbook->worksheets.count);
    size_t best = 0;
    for (size_t i = 0; i < workbook->worksheets.count; i++) {
        tops[i].columns = walk->sheet->columns;
        if (!workbook_visit_rows(workbook, &workbook->worksheets.items[i], rate_row, &tops[i]))
            return false;
        best = is_better(&tops[i], &tops[best]) ? i : best;
    }
    for (size_t i = 0; i < workbook->worksheets.count; i++)
        if (i != best && tops[i].rows && (tops[i].layout.known || !tops[best].layout.known))
            check_report(walk->check, RULE_LIKELY_SLIP, NULL,
                         "The sheet %s is read, and %s is passed over.\nTo use the rows of both, "
                         "put them on one sheet.",
                         QUOTE(workbook->worksheets.items[best].name),
                         QUOTE(workbook->worksheets.items[i].name));
    walk->header_line = tops[best].layout.line;
    bool is_read = workbook_visit_rows(workbook, &workbook->worksheets.items[best], take_row, walk);
    walk->sheet->merges = workbook->worksheets.items[best].merges;
    return is_read;
}

Sheet *sheet_walk(const Spool *bytes, int64_t unpacked_max, SheetColumns columns, SheetVisit visit,
                  void *context, Check *check) {
    size_t errors = check->errors;
    Sheet *sheet = ARENA_NEW(check->arena, Sheet, 1);
    *sheet = (Sheet){columns, .positions = ARENA_NEW(check->arena, ptrdiff_t, columns.count)};
    char start[8] = "";
    if (spool_read_at(bytes, start, sizeof start - 1, 0) < 0) {
        fs_fail(check->problems, "read", check->place.file);
        return NULL;
    }
    Walk walk = {sheet, 0, zip_recognise(start, sizeof start), visit, context, check};
    TextRows rows = {choose_separator, take_row, &walk};
    bool is_read = false;
    if (g_str_has_prefix(start, "\xD0\xCF\x11\xE0") || g_str_has_prefix(start, "{\\rtf") ||
        g_str_has_prefix(start, "<?xml"))
        check_report(
            check, RULE_SHEET_FORMAT, NULL,
            "This is an old .xls workbook, one with a password, or a document, and geoloop "
            "reads .xlsx with no password, or plain text.\n" SAVE_AS_TABLE);
    else
        is_read = walk.is_workbook ? walk_workbook((XlsxFile){bytes, unpacked_max, check}, &walk)
                                   : text_rows_read(bytes, &rows, check);
    sheet->legacy = rows.legacy;
    check->place.line = 0;
    return is_read && check->errors == errors ? sheet : NULL;
}

typedef struct {
    LIST_OF(CsvRow) rows;
    size_t bytes;
    Check *check;
} KeptRows;

static bool is_within_limit(const KeptRows *kept) {
    return kept->bytes >> 20 < KEPT_MEGABYTES_MAX;
}

static bool count_kept(KeptRows *kept, size_t bytes) {
    kept->bytes += bytes;
    kept->check->place.line = 0;
    return is_within_limit(kept) ||
           check_report(kept->check, RULE_LIMIT, NULL,
                        "The table takes more than %d MiB.\nCheck that it is the right file.",
                        KEPT_MEGABYTES_MAX);
}

static bool keep_row(G_GNUC_UNUSED const Sheet *sheet, const CsvRow *row, void *context) {
    KeptRows *kept = context;
    size_t bytes = 3 * sizeof *row;
    FOR_EACH (cell, row->cells)
        bytes += sizeof *cell + strlen(*cell);
    *LIST_ADD(kept->check->arena, kept->rows) = row_copy(row, kept->check->arena);
    return count_kept(kept, bytes);
}

static int compare_lines(const void *first, const void *second) {
    size_t a = ((const CsvRow *)first)->line, b = ((const CsvRow *)second)->line;
    return (a > b) - (a < b);
}

/* A topic that is merged down beside its questions is that of each. */
static void repeat_merged(const Merge *merge, KeptRows *kept) {
    CsvRow *top = bsearch(&(CsvRow){.line = merge->top}, kept->rows.items, kept->rows.count,
                          sizeof *top, compare_lines);
    if (!top || merge->position >= top->cells.count || !*top->cells.items[merge->position])
        return;
    const char *value = top->cells.items[merge->position];
    for (CsvRow *row = top + 1;
         row < kept->rows.items + kept->rows.count && row->line <= merge->bottom; row++) {
        size_t added =
            merge->position < row->cells.count ? 0 : merge->position + 1 - row->cells.count;
        if (!count_kept(kept, added * sizeof value + strlen(value)))
            return;
        while (row->cells.count <= merge->position)
            *LIST_ADD(kept->check->arena, row->cells) = "";
        if (*row->cells.items[merge->position])
            return;
        row->cells.items[merge->position] = value;
    }
}

Sheet *sheet_read(const char *bytes, size_t length, SheetColumns columns, Check *check) {
    g_autoptr(Spool) spool = spool_new();
    KeptRows kept = {.check = check};
    Sheet *sheet = spool_add(spool, bytes, length, check->problems)
                       ? sheet_walk(spool, KEPT_UNPACKED_MAX, columns, keep_row, &kept, check)
                       : NULL;
    if (!sheet)
        return NULL;
    FOR_EACH (merge, sheet->merges)
        if (kept.rows.count && is_within_limit(&kept))
            repeat_merged(merge, &kept);
    memcpy(&sheet->rows, &kept.rows, sizeof sheet->rows);
    return is_within_limit(&kept) ? sheet : NULL;
}

bool sheet_title_fits(const Sheet *sheet, size_t position, size_t column) {
    return header_is_title(&sheet->columns.items[column], sheet->header->cells.items[position]);
}

const char *sheet_cell(const Sheet *sheet, const CsvRow *row, size_t column) {
    ptrdiff_t position = sheet->header ? sheet->positions[column] : -1;
    return position >= 0 && (size_t)position < row->cells.count ? row->cells.items[position] : "";
}

bool sheet_refuse_cell(const Sheet *sheet, const CsvRow *row, size_t column, const char *complaint,
                       Check *check) {
    const char *name = sheet->columns.items[column].name;
    const char *value = sheet_cell(sheet, row, column);
    ptrdiff_t position = sheet->positions[column];
    check->place.line = row->line;
    return check_report(check, RULE_SHEET_VALUE, POINTER(check, "/%s", name),
                        "The column %s is %s, %s",
                        QUOTE(position < 0 ? name : sheet->header->cells.items[position]),
                        *value ? QUOTE(value) : "empty", complaint);
}
