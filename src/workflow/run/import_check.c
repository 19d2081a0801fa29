#include "workflow/run/import_check.h"

#include "base/text.h"
#include "model/made_id.h"
#include "model/review.h"
#include "store/amendments.h"
#include "workflow/run/capture_match.h"

struct ImportCheck {
    const Run *run;
    const Job *job;
    Arena *arena;
    RecordInput *journal;        /* of captures */
    Captures *captures;          /* NULL until they are needed */
    bool is_sound;               /* the run's journals could be read */
    GHashTable *last_amendments; /* by the observation's id */
};

ImportCheck *import_check_new(const Run *run, const Job *job) {
    Arena *arena = arena_new();
    ImportCheck *import = ARENA_NEW(arena, ImportCheck, 1);
    *import = (ImportCheck){run, job, arena,
                            .last_amendments = g_hash_table_new(g_str_hash, g_str_equal)};
    return import;
}

void import_check_free(ImportCheck *import) {
    if (!import)
        return;
    if (import->captures)
        captures_free(import->captures);
    record_input_free(import->journal);
    g_hash_table_unref(import->last_amendments);
    arena_free(import->arena);
}

static void check_capture(void *value, Check *check, const void *import) {
    capture_check(value, ((const ImportCheck *)import)->run->panel, check);
}

static void take_capture(const Record *record, Check *check, void *import) {
    if (!check->errors)
        captures_add(((ImportCheck *)import)->captures, record->value,
                     (FileRange){record->line.offset, record->line.length}, check);
}

static bool read_run(ImportCheck *import) {
    Job quiet = *import->job;
    quiet.progress = NULL;
    Amendments amendments = {0};
    import->captures = captures_new(import->run->panel);
    import->journal =
        record_input_open_journal(run_path(import->run, RUN_CAPTURES), quiet.problems);
    if (!import->journal ||
        !reader_run(&(Reader){&CAPTURE_SHAPE, check_capture, take_capture, import}, import->journal,
                    &quiet) ||
        !amendments_load(import->run->dir, &amendments, import->arena, &quiet))
        return false;
    FOR_EACH (amendment, amendments)
        if (amendment->journal == AMENDED_OBSERVATIONS)
            g_hash_table_insert(import->last_amendments, (char *)amendment->record_id, amendment);
    return true;
}

/* A record from an older copy of the run must not bring back what a correction took away. */
static void check_not_corrected(const ImportCheck *import, const Observation *observation,
                                Check *check) {
    const Amendment *last = g_hash_table_lookup(import->last_amendments, observation->id);
    const Shape *shape = observation_shape(import->run->panel);
    const Observation *old =
        last && observation->status == STATUS_VALID
            ? shape_read_file(shape, last->old_record, strlen(last->old_record),
                              &(Check){.arena = check->arena})
            : NULL;
    if (!old)
        return;
    g_autoptr(GString) was = g_string_new("");
    g_autoptr(GString) now = g_string_new("");
    shape_write_line(was, shape, old);
    shape_write_line(now, shape, observation);
    if (g_string_equal(was, now))
        check_report(check, RULE_AMENDMENT_MISMATCH, NULL,
                     "This very record was corrected or retracted by %s: %s.\n"
                     "Leave it out. To count the answer again, review it anew.",
                     QUOTE(last->amended_by), QUOTE(last->reason));
}

void import_check_record(ImportCheck *import, const Record *record, Check *check) {
    const Observation *observation = record->value;
    const char *id = review_capture_id(observation->id, check->arena);
    if (!made_id_fits('c', id))
        return;
    if (!import->captures)
        import->is_sound = read_run(import);
    if (!import->is_sound)
        return;
    const CaptureEntry *entry = captures_find(import->captures, id);
    if (!entry) {
        check_report(check, RULE_CAPTURE_MISSING, "/id",
                     "This comes from the capture %s, which this run does not hold, so the run "
                     "would no longer verify.\nIf it was filed in a copy of the run, go on in that "
                     "copy, or file its answer here again.",
                     QUOTE(id));
        return;
    }
    const Capture *capture = record_input_read_record(import->journal, &CAPTURE_SHAPE, entry->range,
                                                      check->arena, check->problems);
    if (capture)
        observation_check_against_capture(observation, capture, entry->line, import->run->panel,
                                          check);
    check_not_corrected(import, observation, check);
}
