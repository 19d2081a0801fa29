#include "workflow/import/rereading.h"

#include "base/json/tree.h"
#include "base/os/digest.h"
#include "base/text.h"
#include "workflow/import/row_capture.h"
#include "workflow/run/open_run.h"

enum { EVIDENCE_BYTES_MAX = 256 * 1024 * 1024 };

/* Of the imported answers that no row of this import stands for: the digest of each one's
 * evidence, and the name of its cycle. */
typedef GHashTable HeldRecords;

/* One file of evidence, with a row on each line. */
typedef struct {
    const char *ref;
    GStrv lines;
    json_int_t count;
} EvidenceLines;

/* Evidence that is lost has no line, and is for verification to report. */
static bool load_lines(EvidenceLines *evidence, const Run *run, const char *ref,
                       Problems *problems) {
    if (text_equal(evidence->ref, ref))
        return true;
    g_strfreev(evidence->lines);
    *evidence = (EvidenceLines){ref};
    Digest named;
    if (!evidence_named_digest(ref, &named) || !fs_exists(run_path(run, ref)))
        return true;
    g_autoptr(GString) text = fs_read_file(run_path(run, ref), EVIDENCE_BYTES_MAX, problems);
    if (!text)
        return false;
    evidence->lines = g_strsplit(text->str, "\n", -1);
    evidence->count = g_strv_length(evidence->lines);
    return true;
}

static bool note_cycle(HeldRecords *held, const Cycle *cycle, GHashTable *rows_by_id,
                       const Job *job) {
    g_autoptr(OpenRun) open_run = open_run_new(cycle->run, job);
    g_autoptr(Arena) arena = arena_new();
    EvidenceLines evidence = {0};
    bool is_read = open_run != NULL;
    for (size_t i = 0; is_read && i < captures_count(open_run->captures); i++, arena_reset(arena)) {
        const CaptureEntry *entry = captures_get(open_run->captures, i);
        if (!entry->has_request_id || !entry->evidence ||
            !g_str_has_suffix(entry->evidence, ".jsonl"))
            continue;
        const Capture *capture = open_run_read_capture(open_run, entry, arena);
        is_read = capture != NULL;
        if (!capture || !capture->provider ||
            !text_equal(capture->source.adapter, IMPORT_ADAPTER) ||
            g_hash_table_contains(rows_by_id, capture->source.request_id))
            continue;
        g_autoptr(json_t) provider = json_loads(capture->provider, 0, NULL);
        json_int_t line = json_integer_value(json_object_get(provider, "evidenceLine"));
        is_read = load_lines(&evidence, cycle->run, entry->evidence, job->problems);
        if (line > 0 && line <= evidence.count)
            g_hash_table_insert(held, g_strdup(digest_of_text(evidence.lines[line - 1]).hex),
                                (char *)cycle->name);
    }
    g_strfreev(evidence.lines);
    return is_read;
}

/* What one file would add. */
typedef struct {
    size_t answers;
    size_t reread;   /* of those */
    TextList cycles; /* that hold the latter */
} FileTally;

/* Failures are left out, since those of different attempts are often alike. */
static bool is_new_answer(const PastRow *row) {
    return !row->is_filed && !row->is_failure;
}

static bool has_new_answer(const PastAnswers *answers) {
    FOR_EACH (row, past_rows(answers))
        if (is_new_answer(row))
            return true;
    return false;
}

static FileTally *tally_files(const PastAnswers *answers, HeldRecords *held, Arena *arena,
                              Problems *problems) {
    FileTally *tallies = ARENA_NEW(arena, FileTally, answers->request->files.count);
    g_autoptr(Arena) scratch = arena_new();
    FOR_EACH (row, past_rows(answers)) {
        RowTexts texts;
        if (!is_new_answer(row))
            continue;
        arena_reset(scratch);
        if (!past_row_texts(answers, row, &texts, scratch, problems))
            return NULL;
        const char *cycle = g_hash_table_lookup(held, digest_of_text(texts.record).hex);
        FileTally *tally = &tallies[row->file];
        tally->answers++;
        tally->reread += cycle != NULL;
        if (cycle && !text_list_has(tally->cycles, cycle))
            *LIST_ADD(arena, tally->cycles) = cycle;
    }
    return tallies;
}

static bool report(const FileTally *tally, const char *file, Problems *problems) {
    bool is_refused = tally->reread * 2 > tally->answers;
    g_autofree char *cycles = text_list_join(tally->cycles, ", ");
    if (tally->reread)
        problems_add(
            problems, is_refused ? RULE_DUPLICATE_ID : RULE_LIKELY_SLIP, IN_FILE(file),
            "The client already has %s of this file, read with another date, method, engine or "
            "column, in %s. Filed again, they count twice.\n"
            "If the earlier reading was right, there is no need to bring them in again. If it was "
            "wrong, take each of those cycles off with " NAME_OPERATION(
                "client.forget") ", move its folder out of the client, and import the file again.",
            COUNTED(tally->reread, "answer"), cycles);
    return !is_refused;
}

bool rereading_check(const PastAnswers *answers, GHashTable *rows_by_id, const History *history,
                     const Job *job) {
    if (!has_new_answer(answers))
        return true;
    g_autoptr(GHashTable) held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (cycle, history->cycles)
        if (!note_cycle(held, cycle, rows_by_id, job))
            return false;
    if (!g_hash_table_size(held))
        return true;
    g_autoptr(Arena) arena = arena_new();
    const FileTally *tallies = tally_files(answers, held, arena, job->problems);
    bool is_sound = tallies != NULL;
    for (size_t i = 0; tallies && i < answers->request->files.count; i++)
        is_sound &= report(&tallies[i], answers->request->files.items[i].name, job->problems);
    return is_sound;
}
