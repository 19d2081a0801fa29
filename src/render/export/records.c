#include "render/export/records.h"

#include "model/response.h"

#include <stdlib.h>

#define NOTE_REQUESTED \
    "Country, language and device are as requested, unless context.confirmed says more."

/* `note` is added to the limitations, and may be NULL. */
static ResponseHead head_of(const Panel *panel, const char *prompt_id, TextList limitations,
                            const char *note, Arena *arena) {
    const char *status = panel->sample ? "Invented sample data, not a measurement."
                                       : "Made from captures as they were collected, unreviewed.";
    ResponseHead head = {panel->sample, panel_find_prompt(panel, prompt_id)->text, status,
                         .panel_version = panel->version, .prompt_id = prompt_id};
    LIST_SET_EMPTY(arena, head.limitations);
    FOR_EACH (limitation, limitations)
        *LIST_ADD(arena, head.limitations) = *limitation;
    if (note)
        *LIST_ADD(arena, head.limitations) = note;
    return head;
}

static Provenance provenance_of(const Capture *capture, const char *outcome, const char *reason,
                                Arena *arena) {
    const Locale *requested = &capture->context.requested;
    ResponseSource *source = ARENA_NEW(arena, ResponseSource, 1);
    *source = (ResponseSource){capture->source.adapter,
                               capture->source.request_id,
                               capture->conditions.surface,
                               capture->conditions.model,
                               capture->id,
                               capture->session_id,
                               capture->evidence_refs};
    ResponseContext *context = ARENA_NEW(arena, ResponseContext, 1);
    *context = (ResponseContext){requested->country, requested->language, requested,
                                 &capture->context.confirmed};
    return (Provenance){source, capture->observed_at, context, outcome, reason};
}

static bool was_read(const Capture *capture) {
    SearchOutcome outcome = search_outcome(capture);
    return outcome == SEARCH_RESULTS || outcome == SEARCH_EMPTY;
}

/* Results that came with no coverage still show how deep they go, as one page. */
static const SearchDepth *coverage_of(const Capture *capture, Arena *arena) {
    if (!was_read(capture))
        return NULL;
    SearchDepth *listed = ARENA_NEW(arena, SearchDepth, 1);
    *listed = (SearchDepth){(int64_t)capture->organic.count, 1};
    return capture->coverage ? capture->coverage : listed;
}

void render_serp_record(const Panel *panel, const Capture *capture, GString *out) {
    g_autoptr(Arena) arena = arena_new();
    SerpRecord record = {
        head_of(panel, capture->prompt_id, capture->limitations, NOTE_REQUESTED, arena),
        provenance_of(capture, SEARCH_OUTCOME_NAMES[search_outcome(capture)],
                      search_failure(capture), arena),
        coverage_of(capture, arena),
        {was_read(capture) ? capture->organic.items : NULL, capture->organic.count}};
    shape_write_line(out, &SERP_SHAPE, &record);
}

static int compare_times(const void *first, const void *second) {
    const Provenance *a = &((const KeywordObservation *)first)->provenance;
    const Provenance *b = &((const KeywordObservation *)second)->provenance;
    if (a->observed_at.at != b->observed_at.at)
        return a->observed_at.at < b->observed_at.at ? -1 : 1;
    return strcmp(a->source->capture_id, b->source->capture_id);
}

void render_keyword_record(const Panel *panel, const Keyword *keyword, const Tracked *tracked,
                           GString *out) {
    g_autoptr(Arena) arena = arena_new();
    KeywordRecord record = {.locale = keyword->locale, .subject = &tracked->subject};
    TextList limitations = {0};
    FOR_EACH (search, keyword->searches) {
        const Capture *capture = search->capture;
        Placing placing = placing_of(capture, tracked);
        *LIST_ADD(arena, record.observations) = (KeywordObservation){
            arena_strdup(arena, TIME_TEXT(capture->observed_at.at)),
            provenance_of(capture, PLACING_NAMES[placing.outcome], search_failure(capture), arena),
            coverage_of(capture, arena), placing, search->retried};
        FOR_EACH (limitation, capture->limitations)
            *LIST_ADD(arena, limitations) = *limitation;
    }
    if (record.observations.count)
        qsort(record.observations.items, record.observations.count, sizeof(KeywordObservation),
              compare_times);
    record.head = head_of(panel, keyword->prompt->id, text_list_distinct(limitations, arena),
                          NOTE_REQUESTED, arena);
    shape_write_line(out, &KEYWORD_SHAPE, &record);
}

/* Copies the claims with the references that resolve. False when some did not. */
static bool add_claims(EvidenceRecord *record, const Capture *capture, Arena *arena) {
    TextList ids = {0};
    FOR_EACH (source, capture->sources)
        *LIST_ADD(arena, ids) = source->id;
    ids = text_list_sorted(ids, arena);
    bool resolved = true;
    LIST_SET_EMPTY(arena, record->claims);
    FOR_EACH (claim, capture->claims) {
        CaptureClaim kept = {claim->text};
        FOR_EACH (id, claim->source_ids) {
            if (!text_list_search(ids, *id))
                continue;
            *LIST_ADD(arena, kept.source_ids) = *id;
            *LIST_ADD(arena, record->claim_refs) = *id;
        }
        resolved &= kept.source_ids.count == claim->source_ids.count;
        *LIST_ADD(arena, record->claims) = kept;
    }
    return resolved;
}

void render_evidence_record(const Panel *panel, const Capture *capture, GString *out) {
    g_autoptr(Arena) arena = arena_new();
    EvidenceRecord record = {.provenance = provenance_of(capture, OUTCOME_NAMES[capture->outcome],
                                                         capture->reason, arena),
                             .coverage = &(Retrieval){capture->searched, capture->search_queries},
                             .answer = capture->text};
    if (capture->outcome == OUTCOME_ANSWERED)
        record.sources_known = MAYBE_FROM(!capture_sources_are_unknown(capture));
    FOR_EACH (source, capture->sources) {
        *LIST_ADD(arena, record.sources) =
            (EvidenceSource){source->id,    source->url,     source->host,
                             source->title, source->passage, MAYBE_FROM(source->cited)};
        if (source->cited)
            *LIST_ADD(arena, record.claim_refs) = source->id;
    }
    const char *note = add_claims(&record, capture, arena)
                           ? NULL
                           : "References to sources that the capture does not list were left out.";
    record.claim_refs = text_list_distinct(record.claim_refs, arena);
    record.head = head_of(panel, capture->prompt_id, capture->limitations, note, arena);
    shape_write_line(out, &EVIDENCE_RECORD_SHAPE, &record);
}
