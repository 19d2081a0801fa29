/* An export of an analytics tool or an engine: text, a workbook or a ZIP. */
#include "base/text.h"
#include "model/traffic_series.h"
#include "properties.h"
#include "sources/traffic/exports.h"

static void expect_sound(TrafficImport *import, const Trial *trial) {
    import->id = "id";
    import->imported_at = moment_from(trial->job->now, trial->arena);
    g_assert_cmpstr(import->from, <=, import->to);
    FOR_EACH (row, import->referrals)
        g_assert_true(!(row->page && strpbrk(row->page, "?#")) && !(row->sessions < 0));
    FOR_EACH (row, import->pages)
        g_assert_null(strpbrk(row->name, "?#"));
    expect_round_trip(&TRAFFIC_IMPORT_SHAPE, import, trial->arena);
}

void fuzz_traffic(const Trial *trial) {
    g_autoptr(Spool) bytes = spool_new();
    g_assert_true(spool_add(bytes, trial->bytes, trial->length, trial->problems));
    TrafficImports imports = {0};
    bool is_read = traffic_exports_read((TrafficFiles){&(TrafficFile){"export", bytes}, 1},
                                        &(ExportHints){{"2024-09-01", "2024-09-30"}}, &imports,
                                        trial->arena, trial->problems);
    expect_explained(trial, is_read, 0);
    if (!is_read)
        return;
    g_assert_cmpuint(imports.count, >, 0);
    FOR_EACH (import, imports)
        expect_sound(import, trial);
    TrafficSeriesList list = traffic_series(imports, VIEW_REFERRALS, trial->arena);
    FOR_EACH (series, list)
        for (size_t i = 1; i < series->parts.count; i++)
            g_assert_cmpstr(series->parts.items[i - 1].to, <, series->parts.items[i].from);
}
