#include "workflow/traffic/store.h"

#include "base/os/digest.h"
#include "base/os/folder_guard.h"
#include "base/os/probe.h"
#include "base/text.h"

enum { ROWS_A_LINE = 500, ID_LENGTH = 12 };

#define EACH_LIST(DO) DO(referrals) DO(crawls) DO(days) DO(pages) DO(queries) DO(edges)

const ClientJournal TRAFFIC_IMPORTS = {TRAFFIC_JOURNAL, &TRAFFIC_IMPORT_SHAPE};

static bool read_lines(const char *path, void (*take)(const Record *, Check *, void *),
                       void *context, const Job *job) {
    return client_journal_scan(
        path, &(Reader){TRAFFIC_IMPORTS.shape, .take = take, .context = context}, job);
}

static TrafficImport *find(TrafficImports imports, const char *id) {
    for (size_t i = imports.count; i--;)
        if (text_equal(imports.items[i].id, id))
            return &imports.items[i];
    return NULL;
}

typedef struct {
    TrafficImports imports;
    size_t of_other_journals;
    Arena *arena;
} Reading;

static void take_line(const Record *record, Check *check, void *context) {
    Reading *reading = context;
    if (!record->well_shaped || check->errors)
        return;
    const TrafficImport *line = shape_copy(&TRAFFIC_IMPORT_SHAPE, record->value, reading->arena);
    TrafficImport *import = find(reading->imports, line->id);
    if (import && import < reading->imports.items + reading->of_other_journals)
        return;
    if (!import) {
        import = LIST_ADD(reading->arena, reading->imports);
        *import = *line;
#define START_EMPTY(list) import->list.count = 0;
        EACH_LIST(START_EMPTY)
    }
#define TAKE_ROWS(list)        \
    FOR_EACH (row, line->list) \
        *LIST_ADD(reading->arena, import->list) = *row;
    EACH_LIST(TAKE_ROWS)
}

bool traffic_read(const History *history, TrafficImports *imports, Arena *arena, const Job *job) {
    Reading reading = {.arena = arena};
    TextList paths = client_journal_paths(&TRAFFIC_IMPORTS, history, arena);
    FOR_EACH (path, paths) {
        reading.of_other_journals = reading.imports.count;
        if (!read_lines(*path, take_line, &reading, job))
            return false;
    }
    *imports = reading.imports;
    return true;
}

bool traffic_has_any(const History *history) {
    g_autoptr(Arena) arena = arena_new();
    TextList paths = client_journal_paths(&TRAFFIC_IMPORTS, history, arena);
    FOR_EACH (path, paths)
        if (probe_has_bytes(*path))
            return true;
    return false;
}

/* The line of an import whose rows begin at `start`. False past the last. */
static bool cut_line(const TrafficImport *import, size_t start, TrafficImport *line) {
    *line = *import;
    size_t rows = 0;
#define CUT(list)                                                                             \
    line->list.count = MIN(ROWS_A_LINE, import->list.count - MIN(start, import->list.count)); \
    if (line->list.count)                                                                     \
        line->list.items += start;                                                            \
    rows += line->list.count;
    EACH_LIST(CUT)
    return rows || !start;
}

/* Of the figures and not the bytes, so that a file stays the same when it is zipped or re-saved. */
static const char *make_id(TrafficImport import, Arena *arena) {
    import.id = import.file = "";
    import.imported_at = (Moment){""};
    import.edges = (EdgeRequests){0};
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GString) text = g_string_new("");
    TrafficImport line;
    for (size_t start = 0; cut_line(&import, start, &line); start += ROWS_A_LINE) {
        shape_write_line(g_string_truncate(text, 0), &TRAFFIC_IMPORT_SHAPE, &line);
        g_checksum_update(sum, (const guchar *)text->str, (gssize)text->len);
    }
    return arena_strndup(arena, digest_finish(sum).hex, ID_LENGTH);
}

static bool add_lines(RecordInput *lines, const TrafficImport *import, Problems *problems) {
    g_autoptr(Arena) scratch = arena_new();
    TrafficImport line;
    for (size_t start = 0; cut_line(import, start, &line); start += ROWS_A_LINE) {
        arena_reset(scratch);
        Check check = {problems, IN_FILE(import->file), scratch};
        if (!shape_check(&TRAFFIC_IMPORT_SHAPE, &line, &check) ||
            !record_input_add_record(lines, &TRAFFIC_IMPORT_SHAPE, &line, 0, problems))
            return false;
    }
    return true;
}

typedef struct {
    TextList ids;
    Arena *arena;
} KeptIds;

static void take_id(const Record *record, Check *check, void *context) {
    KeptIds *kept = context;
    const TrafficImport *line = record->value;
    if (record->well_shaped && !check->errors && !text_list_has(kept->ids, line->id))
        *LIST_ADD(kept->arena, kept->ids) = arena_strdup(kept->arena, line->id);
}

bool traffic_add(const History *history, TrafficImports imports, bool *is_new, Arena *arena,
                 const Job *job) {
    Problems *problems = job->problems;
    const char *owner = client_journal_owner(history);
    g_autoptr(FolderGuard) guard G_GNUC_UNUSED = folder_guard_new(owner);
    g_autoptr(Journal) journal = client_journal_lock(&TRAFFIC_IMPORTS, owner, problems);
    if (!journal)
        return false;
    KeptIds kept = {.arena = arena};
    TextList paths = client_journal_paths(&TRAFFIC_IMPORTS, history, arena);
    FOR_EACH (path, paths)
        if (!read_lines(*path, take_id, &kept, job))
            return false;
    g_autoptr(RecordInput) lines = record_input_new(NULL);
    FOR_EACH (import, imports) {
        import->id = make_id(*import, arena);
        if (!import->imported_at.text)
            import->imported_at = moment_from(job->now, arena);
        bool is_kept = text_list_has(kept.ids, import->id);
        if (is_new)
            *is_new++ = !is_kept;
        if (!is_kept && !add_lines(lines, import, problems))
            return false;
        *LIST_ADD(arena, kept.ids) = import->id;
    }
    return journal_append(journal, lines->lines, problems);
}

typedef struct {
    const char *id;
    LIST_OF(FileRange) others;
    bool is_found;
    Arena *arena;
} Removal;

static void sort_line(const Record *record, Check *check, void *context) {
    Removal *removal = context;
    const TrafficImport *line = record->value;
    if (!check->errors && text_equal(line->id, removal->id))
        removal->is_found = true;
    else
        *LIST_ADD(removal->arena, removal->others) =
            (FileRange){record->line.offset, record->line.length};
}

/* The other lines are copied as they stand, with whatever a later release put in them. */
static bool remove_from(const char *path, const char *id, bool *is_found, const Job *job) {
    Problems *problems = job->problems;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Journal) journal = journal_lock(path, problems);
    Removal removal = {id, .arena = arena};
    if (!journal || !read_lines(path, sort_line, &removal, job))
        return false;
    if (!removal.is_found)
        return true;
    *is_found = true;
    g_autoptr(RecordInput) source = record_input_open_journal(path, problems);
    g_autoptr(Spool) rest = spool_new();
    FOR_EACH (range, removal.others) {
        const char *text = source ? record_input_read_text(source, *range, arena, problems) : NULL;
        if (!text || !spool_add(rest, text, strlen(text), problems) ||
            !spool_add(rest, "\n", 1, problems))
            return false;
    }
    return source && journal_replace(journal, rest, problems);
}

bool traffic_remove(const History *history, const char *id, const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    TextList paths = client_journal_paths(&TRAFFIC_IMPORTS, history, arena);
    bool is_found = false;
    FOR_EACH (path, paths)
        if (fs_exists(*path) && !remove_from(*path, id, &is_found, job))
            return false;
    return is_found ||
           problems_add(job->problems, RULE_RECORD_UNKNOWN, AT_FIELD("id"),
                        "No import has the id %s.\nTake one from the list of imports.", QUOTE(id));
}
