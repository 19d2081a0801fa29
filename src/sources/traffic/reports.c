#include "sources/traffic/reports.h"

#include "base/fold.h"
#include "base/text.h"

enum { QUERY_CHARACTERS_MAX = 500, SCOPE_CHARACTERS_MAX = 200 };

static const ExportTable *table_with(ExportTables tables, ExportColumn column) {
    FOR_EACH (table, tables)
        if (table_has(table, column))
            return table;
    return NULL;
}

static const char *name_of(const char *cell, ExportColumn column, Arena *arena) {
    if (column == COLUMN_PAGE)
        return cell_page(cell, arena);
    return text_is_blank(cell) || sheet_find_word("|total|totals|grand total|", cell)
               ? NULL
               : text_shorten(cell, QUERY_CHARACTERS_MAX, arena);
}

/* `days` names the rows of a chart, and is NULL for pages and queries. */
static bool read_rows(const ExportTable *table, ExportColumn column, const TableDays *days,
                      ReportedRows *rows, Check *check) {
    size_t errors = check->errors;
    if (!table || !table_open(table, check))
        return !table;
    LIST_SET_EMPTY(check->arena, *rows);
    FOR_EACH (row, table->sheet.rows) {
        const char *name = days ? days->rows[row - table->sheet.rows.items].from
                                : name_of(table_cell(table, row, column), column, check->arena);
        if (!name || !row_fits(table, row, check))
            continue;
        ReportedRow *kept = LIST_ADD(check->arena, *rows);
        kept->name = name;
        kept->impressions = cell_figure(table, row, COLUMN_IMPRESSIONS, check);
        kept->clicks = cell_figure(table, row, COLUMN_CLICKS, check);
        kept->citations = cell_figure(table, row, COLUMN_CITATIONS, check);
    }
    return check->errors == errors;
}

static bool read_chart_days(const ExportTable *chart, const ExportHints *hints, TableDays *days,
                            Check *check) {
    return !chart ||
           (table_open(chart, check) && table_days(chart, hints->period, hints, days, check));
}

/* The search type is apart, and the dates are the chart's. */
static const char *read_filters(const ExportTable *filters, const char **type, Arena *arena) {
    TextList stated = {0};
    if (!filters)
        return NULL;
    size_t at = (size_t)filters->sheet.positions[COLUMN_FILTER];
    FOR_EACH (row, filters->sheet.rows) {
        const char *name = table_cell(filters, row, COLUMN_FILTER);
        const char *value = at + 1 < row->cells.count ? row->cells.items[at + 1] : "";
        bool is_type = sheet_find_word("|search type|type de recherche|suchtyp|", name);
        *type = is_type ? value : *type;
        if (*value && !(is_type && g_str_has_prefix(value, "Web")) &&
            !sheet_find_word("|date|datum|", name))
            *LIST_ADD(arena, stated) = arena_printf(arena, "%s: %s", name, value);
    }
    g_autofree char *all = stated.count ? text_list_join(stated, ", ") : NULL;
    return all ? text_shorten(arena_strdup(arena, all), SCOPE_CHARACTERS_MAX, arena) : NULL;
}

/* Discover and Google News have no position either, but they always had clicks, and have no search
 * type. */
static bool is_generative(ExportTables tables, const char *search_type) {
    g_autofree char *path = fold_text(tables.items[0].file);
    return search_type || !table_with(tables, COLUMN_CLICKS) || strstr(path, "generative ai");
}

static bool refuse_search_console(ExportTables tables, bool is_ordinary, Check *check) {
    check->place = IN_FILE(tables.items[0].file);
    if (is_ordinary)
        return check_report(check, RULE_TRAFFIC_REPORT, NULL,
                            "This is part of Search Console's ordinary Performance report, which "
                            "has no AI figure. Only its queries are of use.\nGive the whole ZIP, "
                            "or download the Generative AI report.");
    return check_report(check, RULE_TRAFFIC_REPORT, NULL,
                        "Nothing here shows the days or pages of Search Console's Generative AI "
                        "report.\nExport that report, and give the whole ZIP or workbook.");
}

bool search_console_read(ExportTables tables, const ExportHints *hints, TrafficImports *imports,
                         Check *check) {
    const ExportTable *chart = table_with(tables, COLUMN_DATE);
    const ExportTable *pages = table_with(tables, COLUMN_PAGE);
    const ExportTable *queries = table_with(tables, COLUMN_QUERY);
    const char *type = NULL;
    const char *scope = read_filters(table_with(tables, COLUMN_FILTER), &type, check->arena);
    bool is_ordinary = queries || table_with(tables, COLUMN_POSITION);
    const ExportTable *main = is_ordinary ? queries : chart ? chart : pages;
    if (!main || (!is_ordinary && !is_generative(tables, type)))
        return refuse_search_console(tables, is_ordinary, check);
    TrafficImport *import = LIST_ADD(check->arena, *imports);
    *import =
        (TrafficImport){.file = main->file,
                        .origin = is_ordinary ? ORIGIN_SEARCH_CONSOLE : ORIGIN_SEARCH_CONSOLE_AI,
                        .scope = scope};
    TableDays days = {0};
    if (!read_chart_days(chart, hints, &days, check))
        return false;
    bool is_read = is_ordinary ? read_rows(queries, COLUMN_QUERY, NULL, &import->queries, check)
                               : read_rows(chart, COLUMN_DATE, &days, &import->days, check) &&
                                     read_rows(pages, COLUMN_PAGE, NULL, &import->pages, check);
    return is_read && settle_period(import, days.all, hints, check);
}

static bool read_bing_table(const ExportTable *table, const ExportTable *overview,
                            const TableDays *days, const ExportHints *hints, TrafficImport *import,
                            Check *check) {
    *import = (TrafficImport){.file = table->file, .origin = ORIGIN_BING_AI};
    if (table == overview)
        return read_rows(table, COLUMN_DATE, days, &import->days, check) &&
               settle_period(import, days->all, hints, check);
    bool is_queries = table_has(table, COLUMN_QUERY);
    if (!read_rows(table, is_queries ? COLUMN_QUERY : COLUMN_PAGE, NULL,
                   is_queries ? &import->queries : &import->pages, check) ||
        !settle_period(import, hints->period.from ? hints->period : days->all, hints, check))
        return false;
    if (!hints->period.from)
        check_report(check, RULE_LIKELY_SLIP, NULL,
                     "The file has no dates, and takes those of the overview that came with it: %s "
                     "to %s.\nIf it covers other days, remove it, and import it again with its "
                     "period.",
                     import->from, import->to);
    return true;
}

/* Bing's tables are downloaded one by one, so each is an import. */
bool bing_read(ExportTables tables, const ExportHints *hints, TrafficImports *imports,
               Check *check) {
    const ExportTable *overview = table_with(tables, COLUMN_DATE);
    TableDays days = {0};
    if (!read_chart_days(overview, hints, &days, check))
        return false;
    FOR_EACH (table, tables)
        if (!read_bing_table(table, overview, &days, hints, LIST_ADD(check->arena, *imports),
                             check))
            return false;
    return true;
}
