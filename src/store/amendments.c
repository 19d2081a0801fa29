#include "store/amendments.h"

#include "base/folder_lock.h"
#include "base/text.h"
#include "store/journal.h"
#include "store/reader.h"

#include <inttypes.h>

#define MARKER "amendments.unapplied"

static const char *const JOURNAL_FILES[AMENDED_JOURNALS] = {RUN_OBSERVATIONS, RUN_CAPTURES};

typedef struct {
    Amendments *amendments;
    Arena *arena;
} Loading;

static void take_amendment(const Record *record, G_GNUC_UNUSED Check *check, void *context) {
    const Loading *loading = context;
    if (record->well_shaped)
        *LIST_ADD(loading->arena, *loading->amendments) =
            *(Amendment *)shape_copy(&AMENDMENT_SHAPE, record->value, loading->arena);
}

static bool load_from(const Source *source, Amendments *amendments, Arena *arena, const Job *job) {
    Loading loading = {amendments, arena};
    return source &&
           reader_run(&(Reader){&AMENDMENT_SHAPE, NULL, take_amendment, &loading}, source, job);
}

bool amendments_load(const char *dir, Amendments *amendments, Arena *arena, const Job *job) {
    g_autofree char *path = g_build_filename(dir, RUN_AMENDMENTS, NULL);
    g_autoptr(Source) source = source_open_journal(path, job->problems);
    return load_from(source, amendments, arena, job);
}

typedef struct {
    const char *id;
} Identified;

static const Member ID_MEMBERS[] = {MEMBER(Identified, id, "id", &TEXT_SHAPE, "the record's id")};
static const Shape IDENTIFIED = {OBJECT_OF(Identified, ID_MEMBERS), .open = true};

typedef struct {
    GHashTable *latest; /* id to Amendment */
    Spool *lines;
} Rewriting;

static void take_line(const Record *record, Check *check, void *context) {
    const Rewriting *rewriting = context;
    if (!record->well_shaped)
        return;
    const Amendment *amendment =
        g_hash_table_lookup(rewriting->latest, ((const Identified *)record->value)->id);
    if (amendment && !amendment->new_record)
        return;
    Line line =
        amendment ? (Line){amendment->new_record, strlen(amendment->new_record)} : record->line;
    spool_add(rewriting->lines, line.text, line.length, check->problems);
    spool_add(rewriting->lines, "\n", 1, check->problems);
}

static bool rewrite(const Run *run, AmendedJournal which, Amendments amendments, const Job *job) {
    g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (amendment, amendments)
        if (amendment->journal == which)
            g_hash_table_insert(latest, (char *)amendment->record_id, amendment);
    if (g_hash_table_size(latest) == 0)
        return true;
    const char *path = run_path(run, JOURNAL_FILES[which]);
    g_autoptr(Journal) journal = journal_lock(path, job->problems);
    g_autoptr(Source) source = journal ? source_open_journal(path, job->problems) : NULL;
    g_autoptr(Spool) lines = spool_new();
    return source &&
           reader_run(&(Reader){&IDENTIFIED, NULL, take_line, &(Rewriting){latest, lines}}, source,
                      job) &&
           journal_replace(journal, lines, job->problems);
}

static bool apply(const Run *run, Amendments amendments, const Job *job) {
    for (AmendedJournal which = 0; which < AMENDED_JOURNALS; which++)
        if (!rewrite(run, which, amendments, job))
            return false;
    return fs_remove(run_path(run, MARKER), job->problems);
}

bool amendments_finish(const Run *run, const Job *job) {
    const char *marker = run_path(run, MARKER);
    const char *path = run_path(run, RUN_AMENDMENTS);
    g_autoptr(FolderLock) lock = folder_lock_exclusive(run->dir, job->problems);
    if (!lock || !fs_exists(marker))
        return lock != NULL;
    g_autoptr(GString) length = fs_read_file(marker, JSON_BYTES_MAX, job->problems);
    g_autoptr(Journal) journal = length ? journal_lock(path, job->problems) : NULL;
    g_autoptr(Source) source = journal ? source_open_journal(path, job->problems) : NULL;
    if (!source)
        return false;
    source->start = CLAMP(g_ascii_strtoll(length->str, NULL, 10), 0, spool_length(source->lines));
    g_autoptr(Arena) arena = arena_new();
    Amendments unapplied = {0};
    return load_from(source, &unapplied, arena, job) && apply(run, unapplied, job);
}

bool amendments_commit(const Run *run, Amendments amendments, const Job *job) {
    g_autoptr(Source) batch = source_new(NULL);
    FOR_EACH (amendment, amendments)
        if (!source_add_record(batch, &AMENDMENT_SHAPE, amendment, 0, job->problems))
            return false;
    g_autoptr(Arena) arena = arena_new();
    Amendments checked = {0};
    if (!load_from(batch, &checked, arena, job))
        return false;
    const char *path = run_path(run, RUN_AMENDMENTS);
    g_autoptr(Journal) journal = journal_lock(path, job->problems);
    g_autoptr(Source) held = journal ? source_open_journal(path, job->problems) : NULL;
    if (!held)
        return false;
    const char *length = arena_printf(arena, "%" PRId64 "\n", spool_length(held->lines));
    return fs_publish_bytes(run_path(run, MARKER), FS_REPLACE, length, strlen(length),
                            job->problems) &&
           journal_append(journal, batch->lines, job->problems) && apply(run, checked, job);
}
