#include "workflow/capture/filing.h"

#include "base/text.h"
#include "model/made_id.h"
#include "sources/common/unknown_sources.h"
#include "workflow/review/review.h"

/* `taken` holds, for each question and surface, how many sessions this batch found or made full. */
static int64_t first_open_session(const OpenRun *open_run, const Capture *capture,
                                  GHashTable *taken) {
    const char *surface = capture->conditions.surface;
    char *key = g_strdup_printf("%s %s", surface, capture->prompt_id);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(taken, key)) + 1;
    while (captures_session_attempts(open_run->captures, capture->prompt_id, surface, number).valid)
        number++;
    bool fills = outcome_status(capture->outcome) == STATUS_VALID;
    g_hash_table_insert(taken, key, GUINT_TO_POINTER(number - !fills));
    return number;
}

static void place_in_session(const OpenRun *open_run, Capture *capture, GHashTable *taken,
                             Arena *arena) {
    if (!capture->session_number && capture->conditions.context != CONTEXT_EXISTING_CONVERSATION)
        capture->session_number = first_open_session(open_run, capture, taken);
    if (capture->session_id)
        return;
    SessionAttempts tries =
        captures_session_attempts(open_run->captures, capture->prompt_id,
                                  capture->conditions.surface, (uint32_t)capture->session_number);
    capture->session_id =
        tries.latest ? arena_strdup(arena, tries.latest->session_id) : made_id_new('s', arena);
}

void filing_complete(Capture *capture, const Panel *panel, TextList evidence_refs, Arena *arena) {
    capture->id = made_id_new('c', arena);
    capture->sample = panel->sample;
    capture->evidence_refs = evidence_refs;
    capture->conditions.method =
        surface_is_api(capture->conditions.surface) ? METHOD_API : METHOD_PUBLIC_INTERFACE;
    unknown_sources_settle(capture);
}

const char *filing_find_flaw(const Capture *capture, const Panel *panel, Arena *arena) {
    g_autoptr(Problems) problems = problems_new();
    Check check = {problems, .arena = arena};
    Capture trial = *capture;
    trial.session_id = made_id_new('s', arena);
    filing_complete(&trial, panel, (TextList){(const char *[]){RUN_EVIDENCE}, 1}, arena);
    if (shape_check(&CAPTURE_SHAPE, &trial, &check))
        capture_check(&trial, panel, &check);
    return check.errors ? message_word(problems_get(problems, 0)->what, NULL, arena) : NULL;
}

bool filing_commit(OpenRun *open_run, Filings filings, Arena *arena) {
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    if (!lock)
        return false;
    g_autoptr(RecordInput) records = record_input_new(NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EvidenceList evidence = {0};
    bool any_failed = false;
    FOR_EACH (filing, filings) {
        Capture *capture = &filing->capture;
        TextList refs = {0};
        FOR_EACH (item, filing->evidence) {
            *LIST_ADD(arena, refs) = item->ref;
            *LIST_ADD(arena, evidence) = *item;
        }
        filing_complete(capture, open_run->panel, text_list_distinct(refs, arena), arena);
        place_in_session(open_run, capture, taken, arena);
        any_failed |= outcome_status(capture->outcome) != STATUS_VALID;
        if (!record_input_add_record(records, &CAPTURE_SHAPE, capture, 0, open_run->job->problems))
            return false;
    }
    return open_run_add_captures(open_run, records, evidence) &&
           (!any_failed || review_settle_failures(open_run));
}

int filing_compare_times(const void *left, const void *right) {
    const Capture *a = &((const Filing *)left)->capture;
    const Capture *b = &((const Filing *)right)->capture;
    if (a->observed_at.at != b->observed_at.at)
        return a->observed_at.at < b->observed_at.at ? -1 : 1;
    return g_strcmp0(a->source.request_id, b->source.request_id);
}

bool filing_note_voided(const OpenRun *open_run, Interner *keys) {
    g_autoptr(Arena) arena = arena_new();
    Amendments amendments = {0};
    if (!amendments_load(open_run->run->dir, &amendments, arena, open_run->job))
        return false;
    FOR_EACH (amendment, amendments) {
        g_autoptr(json_t) old = json_loads(amendment->old_record, JSON_ALLOW_NUL, NULL);
        const json_t *source = json_object_get(old, "source");
        const char *key = json_string_value(json_object_get(source, "requestId"));
        if (!key && source)
            key = json_string_value(json_array_get(json_object_get(old, "evidenceRefs"), 0));
        if (key)
            interner_add(keys, key, NULL);
    }
    return true;
}
