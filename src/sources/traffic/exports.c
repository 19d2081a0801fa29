#include "sources/traffic/exports.h"

#include "base/text.h"
#include "sources/traffic/analytics.h"
#include "sources/traffic/hosts.h"
#include "sources/traffic/reports.h"

typedef bool (*ToolReader)(ExportTables tables, const ExportHints *hints, TrafficImports *imports,
                           Check *check);

/* NULL for a table that is none of theirs. */
static ToolReader reader_of(const ExportTable *table) {
    int lists = table_has(table, COLUMN_DATE) + table_has(table, COLUMN_QUERY) +
                table_has(table, COLUMN_PAGE);
    if (table_has(table, COLUMN_CITATIONS))
        return lists == 1 ? bing_read : NULL;
    if (table_has(table, COLUMN_SESSIONS) || table_has(table, COLUMN_FIRST_SOURCE))
        return ga4_read;
    if (table_has(table, COLUMN_IMPRESSIONS) || table_has(table, COLUMN_FILTER))
        return lists <= 1 ? search_console_read : NULL;
    const char *visitors = table_cell(table, table->sheet.header, COLUMN_VISITORS);
    bool is_labelled = table_has(table, COLUMN_LABEL);
    if (!g_ascii_strcasecmp(visitors, "visitors") &&
        (!is_labelled || !table_has(table, COLUMN_VISITS) || table_has(table, COLUMN_BOUNCES)))
        return plausible_read;
    if (table_has(table, COLUMN_VISITS))
        return matomo_read;
    return is_labelled ? plausible_read : ga4_read;
}

typedef struct {
    const char *file;
    ToolReader read;
    ExportTables tables;
    bool is_taken; /* by an earlier one, as a part of it */
} Download;

typedef LIST_OF(Download) Downloads;

/* The first table tells the tool, since a snapshot has cards of many kinds. */
static bool open_download(const TrafficFile *file, Download *download, Check *check) {
    ExportTables tables = {0};
    *download = (Download){file->name};
    check->place = IN_FILE(file->name);
    if (!export_tables_read(file->bytes, &tables, check))
        return false;
    FOR_EACH (table, tables) {
        ToolReader read = reader_of(table);
        download->read = download->read ? download->read : read;
        if (read && (read == download->read || download->read != bing_read))
            *LIST_ADD(check->arena, download->tables) = *table;
    }
    return download->read ||
           check_report(check, RULE_TRAFFIC_REPORT, NULL,
                        "This is no export or access log that geoloop knows.\nGive a download from "
                        "Google Analytics, Matomo, Plausible, Search Console or Bing, in English, "
                        "French or German and with no comparison of periods, or a server's access "
                        "log.");
}

static bool may_be_part(const Download *download, const Download *first) {
    g_autofree char *folder = g_path_get_dirname(download->file);
    g_autofree char *first_folder = g_path_get_dirname(first->file);
    return download->read == first->read && download->read != ga4_read &&
           download->read != matomo_read && download->tables.count == 1 &&
           text_equal(folder, first_folder);
}

/* Its lists differ in nothing but their names, like "sources.csv" and "utm_sources.csv". */
static bool is_named_by_plausible(const ExportTable *table) {
    return text_equal(table->name + strspn(table->name, "abcdefghijklmnopqrstuvwxyz_"), ".csv");
}

/* One download has one table of each kind, and is all of ordinary search or all of AI. */
static bool can_share_download(const ExportTable *a, const ExportTable *b) {
    static const ExportColumn KINDS[] = {COLUMN_DATE, COLUMN_PAGE, COLUMN_QUERY, COLUMN_FILTER};
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        if (table_has(a, KINDS[i]) && table_has(b, KINDS[i]) && !table_has(a, COLUMN_BOUNCES))
            return false;
    if (table_has(a, COLUMN_LABEL) && table_has(b, COLUMN_LABEL))
        return is_named_by_plausible(a) && is_named_by_plausible(b);
    return !table_has(a, COLUMN_IMPRESSIONS) || !table_has(b, COLUMN_IMPRESSIONS) ||
           table_has(a, COLUMN_POSITION) == table_has(b, COLUMN_POSITION);
}

/* Some browsers unpack a ZIP as it arrives. Where the files cannot all be of one, each is alone. */
static void gather_parts(Download *first, Downloads all, Arena *arena) {
    ExportTables parts = {0};
    FOR_EACH (download, all) {
        if (!may_be_part(first, first) || !may_be_part(download, first))
            continue;
        FOR_EACH (part, parts)
            if (!can_share_download(part, download->tables.items))
                return;
        *LIST_ADD(arena, parts) = download->tables.items[0];
    }
    if (parts.count < 2)
        return;
    FOR_EACH (download, all)
        download->is_taken =
            download->is_taken || (download != first && may_be_part(download, first));
    first->tables = parts;
}

static bool read_download(const Download *download, const ExportHints *hints,
                          TrafficImports *imports, Check *check) {
    size_t before = imports->count;
    check->place = IN_FILE(download->file);
    if (!download->read(download->tables, hints, imports, check))
        return false;
    bool has_property = download->read == ga4_read && imports->count > before;
    check->place = IN_FILE(download->file);
    export_check_hosts(download->tables, has_property ? imports->items[before].scope : NULL,
                       hints->sites, check);
    return true;
}

bool traffic_exports_read(TrafficFiles files, const ExportHints *hints, TrafficImports *imports,
                          Arena *arena, Problems *problems) {
    Check check = {problems, .arena = arena};
    Downloads downloads = {0};
    bool is_sound = true;
    FOR_EACH (file, files) {
        Download download;
        if (open_download(file, &download, &check))
            *LIST_ADD(arena, downloads) = download;
        else
            is_sound = false;
    }
    FOR_EACH (download, downloads) {
        if (download->is_taken)
            continue;
        gather_parts(download, downloads, arena);
        is_sound = read_download(download, hints, imports, &check) && is_sound;
    }
    return is_sound;
}
