#include "workflow/traffic/import.h"

#include "sources/logs/reader.h"
#include "workflow/traffic/log_file.h"

/* The client's domains, the main one first. There are none before its first run. */
static bool find_sites(const History *history, TextList *sites, Arena *arena, Problems *problems) {
    if (!history->cycles.count)
        return true;
    const Run *run = history_open(history, &history->cycles.items[history->position], problems);
    g_autoptr(Roster) roster = run ? run_read_roster(run, problems) : NULL;
    const Tracked *client = roster_client(roster);
    if (client) {
        *LIST_ADD(arena, *sites) = arena_strdup(arena, client->domain);
        FOR_EACH (site, client->sites)
            *LIST_ADD(arena, *sites) = arena_strdup(arena, *site);
    }
    return roster != NULL;
}

static bool sort_files(TrafficFiles files, TrafficFiles *logs, TrafficFiles *exports, Arena *arena,
                       Problems *problems) {
    char *start = arena_alloc(arena, LOG_START_BYTES);
    FOR_EACH (file, files) {
        ssize_t length = spool_read_at(file->bytes, start, LOG_START_BYTES, 0);
        if (length < 0)
            return fs_fail(problems, "read", file->name);
        TrafficFiles *kind = log_recognise(start, (size_t)length) ? logs : exports;
        *LIST_ADD(arena, *kind) = *file;
    }
    return true;
}

static bool read_files(const History *history, TrafficFiles files, const ExportHints *hints,
                       TrafficImports *imports, Arena *arena, const Job *job) {
    TrafficFiles logs = {0}, exports = {0};
    ExportHints known = *hints;
    if (!sort_files(files, &logs, &exports, arena, job->problems) ||
        !find_sites(history, &known.sites, arena, job->problems))
        return false;
    bool are_read = traffic_exports_read(exports, &known, imports, arena, job->problems);
    FOR_EACH (file, logs) {
        TrafficImport *import = LIST_ADD(arena, *imports);
        import->file = file->name;
        are_read =
            log_file_read(file->bytes, file->name, known.sites, import, arena, job) && are_read;
        if (job_is_stopped(job))
            break;
    }
    return are_read;
}

bool traffic_import(const History *history, TrafficFiles files, const ExportHints *hints,
                    ImportedTraffic *result, Arena *arena, const Job *job) {
    if (!read_files(history, files, hints, &result->imports, arena, job) || !job_may_go_on(job))
        return false;
    FOR_EACH (import, result->imports) {
        g_autofree char *name = g_path_get_basename(import->file);
        import->file = arena_take(arena, g_utf8_make_valid(name, -1));
    }
    result->is_new = ARENA_NEW(arena, bool, result->imports.count);
    return traffic_add(history, result->imports, result->is_new, arena, job);
}
