#include "sources/traffic/cells.h"

#include "base/table/sheet_header.h"
#include "base/text.h"
#include "base/typed_count.h"

#define FIGURE_MAX INT64_C(1000000000000)
enum { PAGE_BYTES_MAX = 2000, DATE_BYTES_MAX = 80 };

bool table_open(const ExportTable *table, Check *check) {
    const CsvRow *header = table->sheet.header;
    check->place = (Place){table->file, header->line};
    for (ExportColumn column = COLUMN_SESSIONS; column <= COLUMN_CITATIONS; column++) {
        const char *twin = NULL;
        header_find_column(&EXPORT_COLUMNS.items[column], header, &twin);
        /* Matomo repeats "Conversions" for each goal, with the goal's name in brackets. */
        if (twin && column != COLUMN_KEY_EVENTS)
            return check_report(check, RULE_SHEET_FORMAT, NULL,
                                "Several columns are titled %s, as in a pivot table or a "
                                "comparison.\nDownload a plain table, for one period.",
                                QUOTE(twin));
    }
    return true;
}

bool row_fits(const ExportTable *table, const CsvRow *row, Check *check) {
    check->place.line = row->line;
    for (size_t i = table->sheet.header->cells.count; i < row->cells.count; i++)
        if (*row->cells.items[i])
            return check_report(check, RULE_SHEET_FORMAT, NULL,
                                "%s stands beyond the header's last column.\n"
                                "Give the file as it was downloaded.",
                                QUOTE(row->cells.items[i]));
    return true;
}

static bool parse_decimal(const char *text, double *figure) {
    size_t whole = strspn(text, "0123456789");
    if (!whole || !text[whole] || !strchr(".,", text[whole]) ||
        text[whole + 1 + strspn(text + whole + 1, "0123456789")])
        return false;
    g_autofree char *plain = g_strdelimit(g_strdup(text), ",", '.');
    *figure = g_ascii_strtod(plain, NULL);
    return *figure <= (double)FIGURE_MAX;
}

double cell_figure(const ExportTable *table, const CsvRow *row, ExportColumn column, Check *check) {
    const char *text = table_cell(table, row, column);
    if (!*text || text_equal(text, "-") || text_equal(text, "–") || text_equal(text, "—") ||
        sheet_find_word("|n a|null|", text))
        return NAN;
    /* GA4 may share one key event among several sources. */
    bool may_be_split = column == COLUMN_KEY_EVENTS;
    double figure = 0;
    int64_t count = 0;
    if (may_be_split && strchr(text, table->decimal_mark) && parse_decimal(text, &figure))
        return figure;
    if (typed_count_parse(text, 0, FIGURE_MAX, &count))
        return (double)count;
    if (parse_decimal(text, &figure) && (may_be_split || figure == floor(figure)))
        return figure;
    check->place.line = row->line;
    check_report(check, RULE_SHEET_VALUE, NULL,
                 "%s in the column %s is not a count.\nGive the file as it was downloaded.",
                 QUOTE(text), QUOTE(table_cell(table, table->sheet.header, column)));
    return NAN;
}

const char *cell_page(const char *text, Arena *arena) {
    size_t length = strcspn(text, "?#");
    bool is_page =
        *text == '/' || g_str_has_prefix(text, "https://") || g_str_has_prefix(text, "http://");
    return is_page && length <= PAGE_BYTES_MAX ? arena_strndup(arena, text, length) : NULL;
}

typedef struct {
    int32_t first, last;
} Days;

/* Also GA4's 20260910. */
static bool parse_day(const char *text, DateOrder order, int32_t *day) {
    char dashed[16];
    if (strlen(text) == 8 && strspn(text, "0123456789") == 8) {
        g_snprintf(dashed, sizeof dashed, "%.4s-%.2s-%.2s", text, text + 4, text + 6);
        text = dashed;
    }
    WrittenTime time;
    if (time_parse_day(text, day))
        return true;
    if (!written_time_parse(text, &time) || time.at[order] == NO_TIME)
        return false;
    *day = time_day(time.at[order]);
    return true;
}

static bool parse_month(const char *text, Days *days) {
    g_autofree char *first = g_strconcat(text, "-01", NULL);
    if (!time_parse_day(first, &days->first))
        return false;
    for (days->last = days->first; g_str_has_prefix(DAY_TEXT(days->last + 1), text);)
        days->last++;
    return true;
}

/* A day, a month, or a week written as two days. */
static bool parse_days(const char *text, DateOrder order, Days *days) {
    if (strlen(text) > DATE_BYTES_MAX)
        return false;
    if (parse_day(text, order, &days->first)) {
        days->last = days->first;
        return true;
    }
    static const char *const BETWEEN[] = {" - ", " – ", " to ", ","};
    for (size_t i = 0; i < G_N_ELEMENTS(BETWEEN); i++) {
        g_auto(GStrv) ends = g_strsplit(text, BETWEEN[i], 2);
        if (ends[0] && ends[1] && parse_day(ends[0], order, &days->first) &&
            parse_day(ends[1], order, &days->last))
            return days->first <= days->last;
    }
    return parse_month(text, days);
}

static int by_first_day(const void *one, const void *other) {
    return strcmp(((const DayRange *)one)->from, ((const DayRange *)other)->from);
}

static void find_extent(TableDays *days, size_t count, Arena *arena) {
    LIST_OF(DayRange) sorted = {0};
    for (size_t i = 0; i < count; i++)
        if (days->rows[i].from)
            *LIST_ADD(arena, sorted) = days->rows[i];
    if (!sorted.count)
        return;
    qsort(sorted.items, sorted.count, sizeof(DayRange), by_first_day);
    days->all = sorted.items[0];
    days->is_unbroken = true;
    FOR_EACH (range, sorted) {
        int32_t end = 0;
        time_parse_day(days->all.to, &end);
        days->is_unbroken = days->is_unbroken && strcmp(range->from, DAY_TEXT(end + 1)) <= 0;
        days->all.to = strcmp(range->to, days->all.to) > 0 ? range->to : days->all.to;
    }
}

/* Gives the first row that has no such reading, or NULL. */
static const CsvRow *read_days(const ExportTable *table, DateOrder order, TableDays *days,
                               Arena *arena) {
    *days = (TableDays){ARENA_NEW(arena, DayRange, table->sheet.rows.count)};
    FOR_EACH (row, table->sheet.rows) {
        const char *text = table_cell(table, row, COLUMN_DATE);
        Days read;
        if (!strpbrk(text, "0123456789"))
            continue;
        if (!parse_days(text, order, &read))
            return row;
        days->rows[row - table->sheet.rows.items] = (DayRange){
            arena_strdup(arena, DAY_TEXT(read.first)), arena_strdup(arena, DAY_TEXT(read.last))};
    }
    find_extent(days, table->sheet.rows.count, arena);
    return NULL;
}

static bool lies_within(DayRange range, DayRange stated) {
    return stated.from && strcmp(range.from, stated.from) >= 0 && strcmp(range.to, stated.to) <= 0;
}

/* For a table whose dates all have both readings. Bing writes 7/4/2026 12:00:00 AM. */
static bool choose_order(const ExportTable *table, const TableDays read[DATE_ORDERS],
                         DayRange stated, DateOrder *order, Check *check) {
    const TableDays *by_day = &read[ORDER_DAY_FIRST], *by_month = &read[ORDER_MONTH_FIRST];
    FOR_EACH (row, table->sheet.rows) {
        ptrdiff_t i = row - table->sheet.rows.items;
        if (text_equal(by_day->rows[i].from, by_month->rows[i].from) &&
            text_equal(by_day->rows[i].to, by_month->rows[i].to))
            continue;
        const char *text = table_cell(table, row, COLUMN_DATE);
        bool day_fits = lies_within(by_day->all, stated);
        *order = day_fits ? ORDER_DAY_FIRST : ORDER_MONTH_FIRST;
        check->place.line = row->line;
        return day_fits != lies_within(by_month->all, stated) ||
               (!day_fits && g_str_has_suffix(text, "AM")) ||
               check_report(check, RULE_TRAFFIC_PERIOD, NULL,
                            "In %s, the day or the month could come first.\n"
                            "Say which, with " NAME_FIELD("dateOrder") ".",
                            QUOTE(text));
    }
    return true;
}

bool table_days(const ExportTable *table, DayRange stated, const ExportHints *hints,
                TableDays *days, Check *check) {
    TableDays read[DATE_ORDERS];
    const CsvRow *faulty[DATE_ORDERS];
    for (DateOrder each = 0; each < DATE_ORDERS; each++)
        faulty[each] = read_days(table, each, &read[each], check->arena);
    const CsvRow *by_day = faulty[ORDER_DAY_FIRST], *by_month = faulty[ORDER_MONTH_FIRST];
    if (by_day && by_month) {
        const CsvRow *row = MAX(by_day, by_month);
        check->place.line = row->line;
        return check_report(check, RULE_SHEET_VALUE, NULL,
                            "%s is not a day.\nWrite it like 2026-09-10.",
                            QUOTE(table_cell(table, row, COLUMN_DATE)));
    }
    DateOrder order = by_day ? ORDER_MONTH_FIRST : ORDER_DAY_FIRST;
    if (!by_day && !by_month && hints->date_order)
        order = *hints->date_order;
    else if (!by_day && !by_month && !choose_order(table, read, stated, &order, check))
        return false;
    *days = read[order];
    return true;
}

bool settle_period(TrafficImport *import, DayRange own, const ExportHints *hints, Check *check) {
    DayRange period = own.from ? own : hints->period;
    import->from = period.from;
    import->to = period.to;
    check->place.line = 0;
    return period.from ||
           check_report(check, RULE_TRAFFIC_PERIOD, NULL,
                        "The file does not say which days it covers.\nGive the period that it was "
                        "downloaded for, with " NAME_FIELD("from") " and " NAME_FIELD("to") ".");
}
