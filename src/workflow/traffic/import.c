#include "workflow/traffic/import.h"

static bool read_files(TrafficFiles files, const ExportHints *hints, TrafficImports *imports,
                       Arena *arena, const Job *job) {
    return traffic_exports_read(files, hints, imports, arena, job->problems);
}

bool traffic_import(const History *history, TrafficFiles files, const ExportHints *hints,
                    ImportedTraffic *result, Arena *arena, const Job *job) {
    if (!read_files(files, hints, &result->imports, arena, job) || !job_may_go_on(job))
        return false;
    FOR_EACH (import, result->imports) {
        g_autofree char *name = g_path_get_basename(import->file);
        import->file = arena_take(arena, g_utf8_make_valid(name, -1));
    }
    result->is_new = ARENA_NEW(arena, bool, result->imports.count);
    return traffic_add(history, result->imports, result->is_new, arena, job);
}
