#include "store/amendments.h"

#include "base/os/folder_lock.h"
#include "base/text.h"
#include "model/action_correction.h"
#include "store/journal.h"
#include "store/reader.h"

#include <inttypes.h>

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

static bool load_from(const RecordInput *source, Amendments *amendments, Arena *arena,
                      const Job *job) {
    Loading loading = {amendments, arena};
    return source &&
           reader_run(&(Reader){&AMENDMENT_SHAPE, NULL, take_amendment, &loading}, source, job);
}

bool amendments_load(const char *dir, Amendments *amendments, Arena *arena, const Job *job) {
    g_autofree char *path = g_build_filename(dir, RUN_AMENDMENTS, NULL);
    g_autoptr(RecordInput) source = record_input_open_journal(path, job->problems);
    return load_from(source, amendments, arena, job);
}

typedef struct {
    const char *id;
} RecordId;

static const Member ID_MEMBERS[] = {MEMBER(RecordId, id, "id", &TEXT_SHAPE, "the record's id")};
static const Shape IDENTIFIED = {OBJECT_OF(RecordId, ID_MEMBERS), .open = true};

typedef struct {
    GHashTable *latest; /* id to Amendment */
    Spool *lines;
} Rewriting;

/* Each line of the action gets what the amendment changed. An earlier line's other "live since" is
 * not the one that was corrected, and stays on the record. */
static Line correct_action(Line line, const Amendment *amendment, Check *check) {
    ActionCorrection correction;
    const Action *held = shape_read_file(&ACTION_SHAPE, line.text, line.length, check);
    if (!held || !action_correction_read(amendment, &correction, check))
        return line;
    Action action = action_correction_apply(&correction, held, check->arena);
    if (held->implemented_at.at != correction.old->implemented_at.at)
        action.implemented_at = held->implemented_at;
    const char *text = action_line(&action, check->arena);
    return action_equal(&action, held) ? line : (Line){text, strlen(text)};
}

static Line correct_line(Line line, const Amendment *amendment, Check *check) {
    return amendment->journal == AMENDED_ACTIONS
               ? correct_action(line, amendment, check)
               : (Line){amendment->new_record, strlen(amendment->new_record)};
}

static void take_line(const Record *record, Check *check, void *context) {
    const Rewriting *rewriting = context;
    if (!record->well_shaped)
        return;
    const Amendment *amendment =
        g_hash_table_lookup(rewriting->latest, ((const RecordId *)record->value)->id);
    if (amendment && !amendment->new_record)
        return;
    Line line = amendment ? correct_line(record->line, amendment, check) : record->line;
    spool_add(rewriting->lines, line.text, line.length, check->problems);
    spool_add(rewriting->lines, "\n", 1, check->problems);
}

/* A correction that is committed, and perhaps not yet applied. */
typedef struct {
    Amendments amendments;
    const char *subjects;      /* or NULL */
    JournalEdits edits;        /* where the old records' places are known */
    EditedCopy *const *copies; /* or NULL */
    bool was_parsed;           /* set once a file has been rewritten without its edits */
} CommittedCorrection;

static bool touches(const CommittedCorrection *change, const char *name) {
    FOR_EACH (amendment, change->amendments)
        if (text_equal(run_amended_file(amendment->journal), name) ||
            (amendment->journal == AMENDED_ACTIONS && text_equal(name, RUN_MANIFEST)))
            return true;
    return change->subjects && text_equal(name, RUN_SUBJECTS);
}

static bool add_raised_manifest(Spool *lines, const RecordInput *held, Problems *problems) {
    g_autoptr(GString) text = record_input_read_whole(held, problems);
    g_autoptr(GString) raised = text ? run_raise_format(text, held->name, problems) : NULL;
    return raised && spool_add(lines, raised->str, raised->len, problems);
}

/* The bytes of the file `name`, which the change touches, once it is applied. */
static Spool *correct(const CommittedCorrection *change, const char *name, const RecordInput *held,
                      const Job *job) {
    g_autoptr(Spool) lines = spool_new();
    g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (amendment, change->amendments)
        if (text_equal(run_amended_file(amendment->journal), name))
            g_hash_table_insert(latest, (char *)amendment->record_id, amendment);
    Reader reader = {&IDENTIFIED, NULL, take_line, &(Rewriting){latest, lines}};
    bool made = text_equal(name, RUN_SUBJECTS)
                    ? spool_add(lines, change->subjects, strlen(change->subjects), job->problems)
                : text_equal(name, RUN_MANIFEST) ? add_raised_manifest(lines, held, job->problems)
                                                 : reader_run(&reader, held, job);
    return made ? g_steal_pointer(&lines) : NULL;
}

static int compare_edits(const void *left, const void *right) {
    return ORDER(((const LineEdit *)left)->offset, ((const LineEdit *)right)->offset);
}

JournalEdits amendments_edits(Amendments amendments, const int64_t *offsets, Arena *arena) {
    JournalEdits edits = {0};
    FOR_EACH (amendment, amendments)
        *LIST_ADD(arena, edits.of[amendment->journal]) = (LineEdit){
            offsets[amendment - amendments.items], amendment->old_record, amendment->new_record};
    for (AmendedJournal journal = 0; journal < AMENDED_JOURNALS; journal++)
        if (edits.of[journal].count)
            qsort(edits.of[journal].items, edits.of[journal].count, sizeof(LineEdit),
                  compare_edits);
    return edits;
}

static bool rewrite(const Run *run, const RunFile *file, CommittedCorrection *change,
                    const Job *job) {
    const char *name = file->name;
    if (!touches(change, name))
        return true;
    const char *path = run_path(run, name);
    g_autoptr(Journal) journal = journal_lock(path, job->problems);
    if (!journal)
        return false;
    LineEdits edits = file->amendable ? change->edits.of[file->amended_as] : (LineEdits){0};
    if (edits.count && change->copies &&
        edited_copy_serves(change->copies[file->amended_as], edits))
        return edited_copy_publish(change->copies[file->amended_as], job->problems);
    if (edits.count && journal_fits_edits(journal, edits))
        return journal_edit(journal, edits, job->problems);
    change->was_parsed = true;
    g_autoptr(RecordInput) held = record_input_open_journal(path, job->problems);
    g_autoptr(Spool) lines = held ? correct(change, name, held, job) : NULL;
    return lines && journal_replace(journal, lines, job->problems);
}

/* The correction is committed by now, so it is too late to stop. */
static bool apply(const Run *run, CommittedCorrection *change, const Job *stoppable) {
    const Job to_the_end = job_without_stop(stoppable);
    const Job *job = &to_the_end;
    FOR_EACH (file, RUN_FILES)
        if (!rewrite(run, file, change, job))
            return false;
    return fs_remove(run_path(run, AMENDMENTS_MARKER), job->problems);
}

static char *beside(const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    return g_strdup_printf("%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, name);
}

/* The caller holds the run's lock, shared or exclusive. */
static bool read_marker(const char *marker, CommittedCorrection *change, Arena *arena,
                        const Job *job) {
    g_autofree char *path = beside(marker, RUN_AMENDMENTS);
    g_autoptr(GString) text = fs_read_file(marker, (size_t)JSON_BYTES_MAX * 2, job->problems);
    g_autoptr(RecordInput) source = text ? record_input_open_journal(path, job->problems) : NULL;
    if (!source)
        return false;
    char *end = NULL;
    int64_t length = g_ascii_strtoll(text->str, &end, 10);
    if (end == text->str || *end != '\n' || length < 0 || length > spool_length(source->lines))
        return problems_add(job->problems, RULE_JOURNAL_INTERRUPTED, IN_FILE(marker),
                            "A correction was interrupted, and this file or " RUN_AMENDMENTS
                            " has been changed since.\nMove this file away; " NAME_OPERATION(
                                "verify") " then "
                                          "names any correction to make again.");
    source->start = length;
    bool loaded = load_from(source, &change->amendments, arena, job);
    change->subjects = change->amendments.count && end[1] ? arena_strdup(arena, end + 1) : NULL;
    return loaded;
}

bool amendments_finish(const Run *run, const Job *job) {
    const char *marker = run_path(run, AMENDMENTS_MARKER);
    g_autoptr(FolderLock) lock = folder_lock_exclusive(run->dir, job->problems);
    if (!lock || !fs_exists(marker))
        return lock != NULL;
    g_autoptr(Journal) journal = journal_lock(run_path(run, RUN_AMENDMENTS), job->problems);
    g_autoptr(Arena) arena = arena_new();
    CommittedCorrection change = {0};
    return journal && read_marker(marker, &change, arena, job) && apply(run, &change, job);
}

bool amendments_are_unapplied(const char *path) {
    g_autofree char *marker = beside(path, AMENDMENTS_MARKER);
    return fs_exists(marker);
}

RecordInput *amendments_open_corrected(const char *path, const Job *job) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *marker = beside(path, AMENDMENTS_MARKER);
    g_autoptr(FolderLock) lock G_GNUC_UNUSED = folder_lock_shared(folder);
    g_autoptr(RecordInput) source = record_input_open_journal(path, job->problems);
    g_autoptr(Arena) arena = arena_new();
    CommittedCorrection change = {0};
    if (!source || (fs_exists(marker) && !read_marker(marker, &change, arena, job)))
        return NULL;
    if (touches(&change, name)) {
        Spool *lines = correct(&change, name, source, job);
        spool_free(source->lines);
        source->lines = lines;
    }
    return source->lines ? g_steal_pointer(&source) : NULL;
}

RecordInput *amendments_preview(const Run *run, Amendment *amendment, const Job *job) {
    const char *name = run_amended_file(amendment->journal);
    g_autoptr(RecordInput) source = record_input_open_journal(run_path(run, name), job->problems);
    Spool *lines =
        source ? correct(&(CommittedCorrection){{amendment, 1}}, name, source, job) : NULL;
    if (!lines)
        return NULL;
    spool_free(source->lines);
    source->lines = lines;
    return g_steal_pointer(&source);
}

/* Steps 1 and 2. It fills in the change's amendments, as they were written. */
static bool record(const Run *run, Amendments amendments, CommittedCorrection *change, Arena *arena,
                   const Job *job) {
    g_autoptr(RecordInput) batch = record_input_new(NULL);
    bool made = true;
    FOR_EACH (amendment, amendments)
        made =
            made && record_input_add_record(batch, &AMENDMENT_SHAPE, amendment, 0, job->problems);
    if (!made || !load_from(batch, &change->amendments, arena, job))
        return false;
    const char *path = run_path(run, RUN_AMENDMENTS);
    g_autoptr(Journal) journal = journal_lock(path, job->problems);
    g_autoptr(RecordInput) held = journal ? record_input_open_journal(path, job->problems) : NULL;
    if (!held)
        return false;
    const char *text = arena_printf(arena, "%" PRId64 "\n%s", spool_length(held->lines),
                                    change->subjects ? change->subjects : "");
    return fs_publish_bytes(run_path(run, AMENDMENTS_MARKER), FS_REPLACE, text, strlen(text),
                            job->problems) &&
           journal_append(journal, batch->lines, job->problems);
}

bool amendments_commit(const Run *run, Amendments amendments, const char *subjects,
                       const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    CommittedCorrection change = {.subjects = subjects};
    return record(run, amendments, &change, arena, job) && apply(run, &change, job);
}

bool amendments_commit_at(const Run *run, Amendments amendments, const int64_t *offsets,
                          EditedCopy *const *copies, bool *is_exact, const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    CommittedCorrection change = {.copies = copies};
    if (!record(run, amendments, &change, arena, job))
        return false;
    /* A record that was read back may be spelt otherwise than the one that was given. */
    bool is_as_given = true;
    for (size_t i = 0; i < amendments.count; i++) {
        Amendment *recorded = &change.amendments.items[i];
        recorded->old_record = amendments.items[i].old_record;
        is_as_given &= g_strcmp0(recorded->new_record, amendments.items[i].new_record) == 0;
    }
    change.edits = amendments_edits(change.amendments, offsets, arena);
    bool applied = apply(run, &change, job);
    *is_exact = applied && is_as_given && !change.was_parsed;
    return applied;
}

bool retraction_commit(const Run *run, Amendments amendments, int64_t length, bool *is_cut,
                       const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    CommittedCorrection change = {0};
    const char *path = run_path(run, run_amended_file(amendments.items[0].journal));
    g_autoptr(Journal) journal = journal_lock(path, job->problems);
    *is_cut = journal && journal_claim(journal);
    if (!*is_cut)
        return journal != NULL;
    return record(run, amendments, &change, arena, job) &&
           journal_shorten(journal, length, job->problems) &&
           fs_remove(run_path(run, AMENDMENTS_MARKER), job->problems);
}
