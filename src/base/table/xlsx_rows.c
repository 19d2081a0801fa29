/* The rows of one worksheet. */
#include "base/table/xlsx.h"

#include "base/table/text_rows.h"
#include "base/table/xlsx_values.h"
#include "base/text.h"

enum { COLUMNS_MAX = 16384, ROWS_MAX = 1048576, MERGES_MAX = 100000 };

typedef struct {
    const Workbook *workbook;
    Merges *merges;
    RowVisit visit;
    void *context;
    Arena *arena; /* holds the row */
    CsvRow row;
    size_t row_bytes;
    size_t column; /* of the cell that is open, from 1 */
    char type[sizeof "inlineStr"];
    guint64 style;
    bool in_phonetic;
    GString *value;
} RowReading;

/* "AB7" gives 28. */
static size_t column_of(const char *reference) {
    size_t column = 0;
    for (; g_ascii_isalpha(*reference) && column <= COLUMNS_MAX; reference++)
        column = column * 26 + (size_t)(g_ascii_toupper(*reference) - 'A' + 1);
    return column;
}

/* "AB7" gives 7. */
static size_t line_of(const char *reference) {
    return g_ascii_strtoull(reference + strcspn(reference, "0123456789"), NULL, 10);
}

/* `range` is like "A4:A6". */
static void add_merge(XlsxPart *part, const RowReading *reading, const char *range) {
    const char *end = range ? strchr(range, ':') : NULL;
    if (!end || !column_of(range) || line_of(end) <= line_of(range))
        return;
    *LIST_ADD(reading->workbook->file.check->arena, *reading->merges) =
        (Merge){column_of(range) - 1, line_of(range), line_of(end)};
    part->fault = reading->merges->count > MERGES_MAX ? "has over 100,000 merged cells" : NULL;
}

/* A row or a cell may leave out its place, and then follows the one before. */
static void open_element(XlsxPart *part, const char *name, const char **attributes) {
    RowReading *reading = part->context;
    const char *place = xlsx_attribute(attributes, "r");
    if (text_equal(name, "row")) {
        arena_reset(reading->arena);
        reading->row =
            (CsvRow){.line = place ? g_ascii_strtoull(place, NULL, 10) : reading->row.line + 1};
        reading->column = reading->row_bytes = 0;
    } else if (text_equal(name, "c")) {
        const char *type = xlsx_attribute(attributes, "t"),
                   *style = xlsx_attribute(attributes, "s");
        reading->column = place ? column_of(place) : reading->column + 1;
        reading->style = style ? g_ascii_strtoull(style, NULL, 10) : 0;
        g_strlcpy(reading->type, type ? type : "n", sizeof reading->type);
        g_string_truncate(reading->value, 0);
    } else if (text_equal(name, "mergeCell")) {
        add_merge(part, reading, xlsx_attribute(attributes, "ref"));
    }
    reading->in_phonetic |= text_equal(name, "rPh");
    bool is_value = text_equal(name, "v") || (text_equal(name, "t") && !reading->in_phonetic);
    part->text = is_value ? reading->value : NULL;
}

/* Puts the shared string in place of its number. */
static void look_up_string(XlsxPart *part, RowReading *reading) {
    const Workbook *workbook = reading->workbook;
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(g_strstrip(reading->value->str), 10, 0, G_MAXUINT32, &number,
                                    NULL) ||
        number >= workbook->string_ends->len) {
        part->fault = "has a cell whose text is missing";
        return;
    }
    int64_t start = number ? g_array_index(workbook->string_ends, int64_t, number - 1) : 0;
    GString *value = g_string_set_size(
        reading->value, (size_t)(g_array_index(workbook->string_ends, int64_t, number) - start));
    if (spool_read_at(workbook->strings, value->str, value->len, start) != (ssize_t)value->len)
        part->fault = "could not be kept in the temporary folder";
}

static const char *cell_text(XlsxPart *part, RowReading *reading) {
    const GArray *date_styles = reading->workbook->date_styles;
    GString *value = reading->value;
    char *end = NULL;
    if (text_equal(reading->type, "b"))
        return text_equal(value->str, "0") || text_equal(value->str, "false") ? "FALSE" : "TRUE";
    double number = text_equal(reading->type, "n") ? g_ascii_strtod(value->str, &end) : 0;
    if (end && end > value->str && !*end)
        return reading->style < date_styles->len && g_array_index(date_styles, bool, reading->style)
                   ? xlsx_date_text(number, reading->workbook->from_1904, reading->arena)
                   : xlsx_number_text(number, reading->arena);
    if (text_equal(reading->type, "s"))
        look_up_string(part, reading);
    if (part->fault)
        return "";
    xlsx_unescape(value);
    return cell_trim(value->str, value->len, reading->arena);
}

static void add_cell(XlsxPart *part, RowReading *reading) {
    const char *text = reading->value->len ? cell_text(part, reading) : "";
    reading->row_bytes += strlen(text);
    if (!*text)
        return;
    if (!reading->column || reading->column > COLUMNS_MAX || !reading->row.line ||
        reading->row.line > ROWS_MAX)
        part->fault = "has a cell outside any sheet";
    else if (reading->row_bytes >> 20 >= TEXT_ROW_MEGABYTES_MAX)
        part->fault = "has a row of more than 16 MiB";
    if (part->fault)
        return;
    while (reading->row.cells.count < reading->column)
        *LIST_ADD(reading->arena, reading->row.cells) = "";
    reading->row.cells.items[reading->column - 1] = text;
}

static void close_element(XlsxPart *part, const char *name) {
    RowReading *reading = part->context;
    part->text = NULL;
    reading->in_phonetic &= !text_equal(name, "rPh");
    if (text_equal(name, "c"))
        add_cell(part, reading);
    else if (text_equal(name, "row") && reading->row.cells.count)
        part->is_stopped = !reading->visit(&reading->row, reading->context);
}

bool workbook_visit_rows(const Workbook *workbook, Worksheet *worksheet, RowVisit visit,
                         void *context) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) value = g_string_new("");
    worksheet->merges.count = 0;
    RowReading reading = {workbook, &worksheet->merges, visit, context, arena, .value = value};
    PartResult result = xlsx_part_read(&workbook->file, worksheet->path,
                                       &(XlsxPart){open_element, close_element, &reading});
    return result == PART_READ ||
           (result == PART_ABSENT &&
            xlsx_refuse(&workbook->file, RULE_SHEET_FORMAT, "lacks one of its sheets"));
}
