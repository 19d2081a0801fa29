#include "workflow/report/save_tables.h"

#include "base/os/new_folder.h"
#include "base/os/spool.h"
#include "base/table/csv.h"
#include "base/text.h"

struct Tables {
    Spool *spools[EXPORT_TABLES];
    size_t counts[EXPORT_TABLES];
    GString *line;
    Problems *problems;
};

static bool add_row(ExportTable table, TextList cells, void *context) {
    Tables *tables = context;
    csv_append_row(tables->line, cells, CSV_PLAIN);
    bool added =
        spool_add(tables->spools[table], tables->line->str, tables->line->len, tables->problems);
    g_string_truncate(tables->line, 0);
    tables->counts[table]++;
    return added;
}

Tables *tables_new(Problems *problems) {
    Tables *tables = g_memdup2(&(Tables){.line = g_string_new(""), problems}, sizeof(Tables));
    g_autoptr(Arena) arena = arena_new();
    for (ExportTable table = 0; table < EXPORT_TABLES; table++) {
        tables->spools[table] = spool_new();
        /* Without a byte-order mark, Excel spoils the accents. */
        g_string_append(tables->line, TEXT_BOM);
        add_row(table, export_table_header(table, arena), tables);
    }
    return tables;
}

void tables_free(Tables *tables) {
    if (!tables)
        return;
    for (ExportTable table = 0; table < EXPORT_TABLES; table++)
        spool_free(tables->spools[table]);
    g_string_free(tables->line, TRUE);
    g_free(tables);
}

bool tables_add(Tables *tables, const Results *results, const char *path) {
    g_autofree char *real = fs_real_path(path);
    g_autofree char *name = g_path_get_basename(real);
    return export_tables_write(results,
                               &(ExportSink){fs_is_stdin(path) ? NULL : name, add_row, tables});
}

size_t tables_count(const Tables *tables, ExportTable table) {
    return tables->counts[table] - 1;
}

bool tables_save(const Tables *tables, const char *dir) {
    g_autoptr(NewFolder) folder = new_folder_begin(dir, FOLDER_ORDINARY, tables->problems);
    for (ExportTable table = 0; folder && table < EXPORT_TABLES; table++) {
        g_autofree char *path =
            g_strdup_printf("%s/%s.csv", new_folder_staging(folder), EXPORT_TABLE_NAMES[table]);
        if (!spool_publish(tables->spools[table], path, FS_CREATE, tables->problems))
            return false;
    }
    return folder && new_folder_commit(folder, tables->problems);
}
