#include "workflow/client/client_journal.h"

#include "base/os/folder_guard.h"
#include "store/run_stamp.h"

const char *client_journal_owner(const History *history) {
    return history->client_dir ? history->client_dir : history->cycles.items[history->position].dir;
}

static const char *path_in(const ClientJournal *journal, const char *owner, Arena *arena) {
    return arena_printf(arena, "%s/%s", owner, journal->path);
}

TextList client_journal_paths(const ClientJournal *journal, const History *history, Arena *arena) {
    TextList paths = {0};
    FOR_EACH (cycle, history->cycles)
        if (!cycle->missing)
            *LIST_ADD(arena, paths) = path_in(journal, cycle->dir, arena);
    if (history->client_dir)
        *LIST_ADD(arena, paths) = path_in(journal, history->client_dir, arena);
    return paths;
}

bool client_journal_scan(const char *path, const Reader *reader, const Job *job) {
    if (!fs_exists(path))
        return true;
    g_autoptr(RecordInput) source = record_input_open_journal(path, job->problems);
    return source && reader_run(reader, source, job);
}

typedef struct {
    const ClientJournal *journal;
    ClientRecords *records;
    const char *dir;
    Arena *arena;
} JournalReading;

static bool comes_after(const ClientJournal *journal, ClientRecord record, ClientRecord next) {
    return journal->time_of && record.dir != next.dir &&
           journal->time_of(record.value) > journal->time_of(next.value);
}

static void take_client_record(const Record *record, Check *check, void *context) {
    JournalReading *reading = context;
    const ClientJournal *journal = reading->journal;
    if (!record->well_shaped || check->errors)
        return;
    ClientRecord next = {shape_copy(journal->shape, record->value, reading->arena), reading->dir};
    ClientRecord *place = LIST_ADD(reading->arena, *reading->records);
    for (; place > reading->records->items && comes_after(journal, place[-1], next); place--)
        *place = place[-1];
    *place = next;
}

bool client_journal_read(const ClientJournal *journal, const History *history,
                         ClientRecords *records, Arena *arena, const Job *job) {
    *records = (ClientRecords){0};
    JournalReading reading = {journal, records, .arena = arena};
    Reader reader = {journal->shape, .take = take_client_record, .context = &reading};
    TextList paths = client_journal_paths(journal, history, arena);
    FOR_EACH (path, paths) {
        reading.dir = arena_take(arena, g_path_get_dirname(*path));
        if (!client_journal_scan(*path, &reader, job))
            return false;
    }
    return true;
}

uint64_t client_journal_stamp(const ClientJournal *journal, const History *history, uint64_t seed) {
    FOR_EACH (cycle, history->cycles)
        seed = journal_stamp(cycle->dir, journal->path, seed);
    return history->client_dir ? journal_stamp(history->client_dir, journal->path, seed) : seed;
}

Journal *client_journal_lock(const ClientJournal *journal, const char *owner, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    const char *path = path_in(journal, owner, arena);
    return fs_make_parent(path, problems) ? journal_lock(path, problems) : NULL;
}

bool client_journal_append(const ClientJournal *journal, Journal *locked, const void *record,
                           Problems *problems) {
    g_autoptr(RecordInput) line = record_input_new(NULL);
    return record_input_add_record(line, journal->shape, record, 0, problems) &&
           journal_append(locked, line->lines, problems);
}

bool client_journal_add(const ClientJournal *journal, const History *history, const void *record,
                        EvidenceList evidence, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    if (!shape_check(journal->shape, record, &(Check){problems, .arena = arena}))
        return false;
    const char *owner = client_journal_owner(history);
    g_autoptr(FolderGuard) guard G_GNUC_UNUSED = folder_guard_new(owner);
    g_autoptr(Journal) locked = client_journal_lock(journal, owner, problems);
    if (!locked)
        return false;
    g_autofree char *dir = g_path_get_dirname(path_in(journal, owner, arena));
    FOR_EACH (item, evidence)
        if (!evidence_store_in(dir, item, problems))
            return false;
    return client_journal_append(journal, locked, record, problems);
}
