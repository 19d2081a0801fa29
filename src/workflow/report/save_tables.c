#include "workflow/report/save_tables.h"

#include "base/os/new_folder.h"
#include "base/table/sheet_writer.h"
#include "base/text.h"
#include "render/export/dashboard.h"

struct Tables {
    bool is_workbook;
    SheetWriter *writers[EXPORT_TABLES]; /* a workbook has only the first */
    size_t counts[EXPORT_TABLES];
    Problems *problems;
    Interner *cycles; /* the real paths of those in the dashboard */
};

static bool add_row(ExportTable table, TextList cells, void *context) {
    Tables *tables = context;
    tables->counts[table]++;
    return tables->is_workbook ? sheet_writer_add_row(tables->writers[0], table, cells)
                               : sheet_writer_add_row(tables->writers[table], 0, cells);
}

static ColumnLook look_of(const char *title) {
    static const char *const PROSE[] = {"promptText", "claim", "query", NULL};
    return export_column_is_number(title)  ? LOOK_NUMBER
           : g_strv_contains(PROSE, title) ? LOOK_PROSE
                                           : LOOK_SHORT;
}

Tables *tables_new(bool is_workbook, Problems *problems) {
    Tables *tables =
        g_memdup2(&(Tables){is_workbook, .problems = problems, interner_new()}, sizeof(Tables));
    g_autoptr(Arena) arena = arena_new();
    for (ExportTable table = 0; table < EXPORT_TABLES; table++) {
        if (!table || !is_workbook)
            tables->writers[table] =
                sheet_writer_new(is_workbook ? SHEET_XLSX : SHEET_CSV, problems);
        sheet_writer_add_table(tables->writers[is_workbook ? 0 : table], EXPORT_TABLE_NAMES[table],
                               export_table_header(table, arena), look_of);
    }
    return tables;
}

void tables_free(Tables *tables) {
    if (!tables)
        return;
    for (ExportTable table = 0; table < EXPORT_TABLES; table++)
        sheet_writer_free(tables->writers[table]);
    interner_free(tables->cycles);
    g_free(tables);
}

/* Each cycle once, however many of the exported runs lead back to it. */
static bool add_cycles(Tables *tables, const Results *results, const ExportSink *sink) {
    FOR_EACH (cycle, results->cycles) {
        g_autofree char *real = fs_real_path(cycle->dir);
        bool is_new = false;
        interner_add(tables->cycles, real, &is_new);
        if (is_new && !dashboard_write_cycle(cycle->summary, cycle->name, results->client_id, sink))
            return false;
    }
    return true;
}

static bool add_bare_journal(const Results *results, const ExportSink *sink) {
    g_autoptr(Arena) arena = arena_new();
    return dashboard_write_cycle(cycle_summary_of(results->report, arena), sink->run,
                                 results->client_id, sink);
}

bool tables_add(Tables *tables, const Results *results, const char *path) {
    g_autofree char *real = fs_real_path(path);
    g_autofree char *name = g_path_get_basename(real);
    ExportSink sink = {fs_is_stdin(path) ? NULL : name, add_row, tables};
    return export_tables_write(results, &sink) &&
           (results->cycles.count ? add_cycles(tables, results, &sink)
                                  : add_bare_journal(results, &sink));
}

size_t tables_count(const Tables *tables, ExportTable table) {
    return tables->counts[table];
}

bool tables_save(const Tables *tables, const char *path) {
    if (tables->is_workbook)
        return sheet_writer_publish(tables->writers[0], path);
    g_autoptr(NewFolder) folder = new_folder_begin(path, FOLDER_ORDINARY, tables->problems);
    for (ExportTable table = 0; folder && table < EXPORT_TABLES; table++) {
        g_autofree char *file =
            g_strdup_printf("%s/%s.csv", new_folder_staging(folder), EXPORT_TABLE_NAMES[table]);
        if (!sheet_writer_publish(tables->writers[table], file))
            return false;
    }
    return folder && new_folder_commit(folder, tables->problems);
}
