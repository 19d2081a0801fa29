#include "workflow/import/cycle_filling.h"

#include "workflow/capture/filing.h"
#include "workflow/import/row_capture.h"

enum { EVIDENCE_BYTES = 1024 * 1024 };

typedef struct {
    OpenRun *open_run;
    const PastAnswers *answers;
    const char *period;
    RecordInput *records;
    Interner *answered;  /* the sessions that these rows have given an answer */
    GHashTable *highest; /* for each question and surface, the last session that they took */
    Arena *arena;        /* for one file of evidence */
} Filling;

static SessionAttempts held_attempts(const Filling *filling, const Capture *capture,
                                     uint32_t number) {
    return captures_session_attempts(filling->open_run->captures, capture->prompt_id,
                                     capture->conditions.surface, number);
}

/* A row takes the session that it names, unless that has its answer. Else it takes a new one: a
 * failure in an export is a sample that was lost, and the next row is no retry of it. */
static void place_in_session(const Filling *filling, uint32_t number, Capture *capture) {
    char *pair = g_strdup_printf("%s %s", capture->conditions.surface, capture->prompt_id);
    uint32_t highest = GPOINTER_TO_UINT(g_hash_table_lookup(filling->highest, pair));
    const char *session = arena_printf(filling->arena, "%u %s", number, pair);
    if (!number || held_attempts(filling, capture, number).valid ||
        interner_find(filling->answered, session) != NOT_INTERNED) {
        for (number = highest + 1; held_attempts(filling, capture, number).latest;)
            number++;
        session = arena_printf(filling->arena, "%u %s", number, pair);
    }
    g_hash_table_insert(filling->highest, pair, GUINT_TO_POINTER(MAX(highest, number)));
    if (capture->outcome == OUTCOME_ANSWERED)
        interner_add(filling->answered, session, NULL);
    const char *in_run = arena_printf(filling->arena, "%s %s", filling->open_run->run->id, session);
    capture->session_number = number;
    capture->session_id = arena_printf(filling->arena, "s-%.12s", digest_of_text(in_run).hex);
}

static const char *describe_origin(const Filling *filling, const PastRow *row,
                                   size_t evidence_line) {
    g_autofree char *file =
        g_path_get_basename(filling->answers->request->files.items[row->file].name);
    GString *text = g_string_new("");
    JsonWriter json = json_writer(text, JSON_ONE_LINE);
    json_open_object(&json, NULL);
    json_put_text(&json, "cycle", filling->period);
    json_put_text(&json, "file", file);
    json_put_int(&json, "line", row->line);
    json_put_int(&json, "evidenceLine", (int64_t)evidence_line);
    json_close_object(&json);
    return arena_take(filling->arena, g_strchomp(g_string_free(text, FALSE)));
}

/* Takes from the start of `rows` as many as one file of evidence holds. */
static bool add_some(const Filling *filling, PastRows *rows) {
    Problems *problems = filling->open_run->job->problems;
    Arena *arena = filling->arena;
    g_autoptr(GString) lines = g_string_new("");
    LIST_OF(Capture) captures = {0};
    for (; rows->count && lines->len < EVIDENCE_BYTES; rows->items++, rows->count--) {
        RowTexts texts;
        if (!past_row_texts(filling->answers, rows->items, &texts, arena, problems))
            return false;
        g_string_append_c(g_string_append(lines, texts.record), '\n');
        Capture *capture = LIST_ADD(arena, captures);
        *capture = row_capture(rows->items, &texts, arena);
        capture->provider = describe_origin(filling, rows->items, captures.count);
        place_in_session(filling, rows->items->session, capture);
    }
    Evidence evidence = evidence_of(lines->str, lines->len, "jsonl", arena);
    FOR_EACH (capture, captures) {
        filing_complete(capture, filling->open_run->panel, (TextList){&evidence.ref, 1}, arena);
        if (!record_input_add_record(filling->records, &CAPTURE_SHAPE, capture, 0, problems))
            return false;
    }
    return evidence_store(filling->open_run->run, &evidence, problems);
}

bool cycle_fill(OpenRun *open_run, const PastAnswers *answers, const PlannedCycle *cycle,
                const char *witness) {
    g_autoptr(RecordInput) records = record_input_new(NULL);
    g_autoptr(Interner) answered = interner_new();
    g_autoptr(GHashTable) highest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Arena) arena = arena_new();
    Filling filling = {open_run, answers, cycle->period, records, answered, highest, arena};
    const char *task = cycle->period;
    for (PastRows rest = cycle->rows; rest.count; arena_reset(arena))
        if (!add_some(&filling, &rest) ||
            !job_advance(open_run->job, task, cycle->rows.count - rest.count, cycle->rows.count))
            return false;
    records->witness = witness;
    return open_run_add_captures(open_run, records, (EvidenceList){0});
}
