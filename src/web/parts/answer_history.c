#include "web/parts/answer_history.h"

#include "base/text.h"
#include "store/amendments.h"
#include "web/parts/answer_changes.h"
#include "web/parts/answer_view.h"
#include "workflow/capture/voided.h"

#include <sys/stat.h>

#define HISTORY "answer-history"

typedef struct {
    int64_t size;      /* of the file as it was read, which only ever grows */
    Language language; /* of its words */
    json_t *by_record; /* a list for each id */
} AmendmentCache;

static void history_free(void *history) {
    json_decref(((AmendmentCache *)history)->by_record);
    g_free(history);
}

const char *answer_history_ranking(Review review, Arena *arena) {
    if (review.explicitly_ordered != MAYBE_YES)
        return review.explicitly_ordered == MAYBE_NO ? TR("no ranked list") : NULL;
    if (!review.subject_position)
        return arena_printf(arena, TR("not in a ranked list of %s"),
                            NUMBER((size_t)review.list_length));
    return arena_printf(arena, TR("ranked %s of %s"), NUMBER((size_t)review.subject_position),
                        NUMBER((size_t)review.list_length));
}

static Quoted count_claims(size_t count, Verdict verdict) {
    return text_format(verdict == VERDICT_CORRECT
                           ? TR_PLURAL(count, "%s claim correct", "%s claims correct")
                       : verdict == VERDICT_INCORRECT
                           ? TR_PLURAL(count, "%s claim wrong", "%s claims wrong")
                           : TR_PLURAL(count, "%s claim unverifiable", "%s claims unverifiable"),
                       NUMBER(count));
}

static const char *name_facts(FactChecks facts, Arena *arena) {
    size_t counts[VERDICTS] = {0};
    TextList parts = {0};
    FOR_EACH (fact, facts)
        counts[fact->verdict]++;
    for (Verdict verdict = 0; verdict < VERDICTS; verdict++)
        if (counts[verdict])
            *LIST_ADD(arena, parts) =
                arena_strdup(arena, count_claims(counts[verdict], verdict).text);
    if (!facts.count)
        return facts.items ? TR("no claims") : NULL;
    return arena_take(arena, text_list_join(parts, ", "));
}

const char *answer_history_labels(const Observation *observation, Arena *arena) {
    if (!observation->classification)
        return TR("a failed attempt");
    Review review = review_of_observation(observation);
    TextList parts = {0};
    FOR_EACH_LABEL (label) {
        Maybe value = label->of(observation);
        const char *words = value == MAYBE_YES ? label->yes.history : label->no.history;
        if (value != MAYBE_UNKNOWN && words)
            *LIST_ADD(arena, parts) = TR(words);
    }
    const char *details[] = {answer_history_ranking(review, arena),
                             name_facts(review.fact_checks, arena)};
    for (size_t i = 0; i < G_N_ELEMENTS(details); i++)
        if (details[i])
            *LIST_ADD(arena, parts) = details[i];
    return arena_take(arena, text_list_join(parts, ", "));
}

static const Observation *read_record(const Panel *panel, const char *json, Arena *arena) {
    return json ? shape_read_file(observation_shape(panel), json, strlen(json),
                                  &(Check){.arena = arena})
                : NULL;
}

static json_t *describe_review(const Observation *old, bool is_first) {
    if (!old || !old->reviewed_by)
        return json_null();
    return json_pack("{s:o, s:o, s:b}", "who", template_text(old->reviewed_by), "when",
                     answer_describe_time(old->reviewed_at.at), "first", is_first);
}

static json_t *describe(const Amendment *amendment, bool is_first, const WebRequest *request,
                        Arena *arena) {
    const Panel *panel = request->open_run->panel;
    bool of_capture = amendment->journal == AMENDED_CAPTURES;
    const Observation *old = of_capture ? NULL : read_record(panel, amendment->old_record, arena);
    const Observation *fresh = of_capture ? NULL : read_record(panel, amendment->new_record, arena);
    g_autofree char *id = g_uri_escape_string(amendment->record_id, NULL, FALSE);
    bool is_voided = voided_is_answer(amendment, arena);
    return json_pack("{s:o, s:o, s:o, s:b, s:s?, s:o, s:o, s:o, s:o, s:o}", "when",
                     answer_describe_time(amendment->amended_at.at), "who",
                     template_text(amendment->amended_by), "why", template_text(amendment->reason),
                     "ofCapture", of_capture, "voidedId", is_voided ? id : NULL, "subject",
                     template_text(old ? old->subject.name : amendment->record_id), "before",
                     template_text(old ? answer_history_labels(old, arena) : NULL), "after",
                     template_text(fresh ? answer_history_labels(fresh, arena) : NULL), "changes",
                     answer_changes_describe(old, fresh, arena), "review",
                     describe_review(old, is_first));
}

static void file_under(json_t *by_record, const char *id, size_t length, json_t *entry) {
    if (!json_object_getn(by_record, id, length))
        json_object_setn_new_nocheck(by_record, id, length, json_array());
    json_array_insert(json_object_getn(by_record, id, length), 0, entry);
}

static AmendmentCache *read_history(const WebRequest *request, int64_t size) {
    g_autoptr(Arena) arena = arena_new();
    Amendments amendments = {0};
    if (size && !amendments_load(request->handle->dir, &amendments, arena, request->job))
        return NULL;
    AmendmentCache *history = g_new(AmendmentCache, 1);
    *history = (AmendmentCache){size, language_in_use(), json_object()};
    g_autoptr(Arena) scratch = arena_new();
    FOR_EACH (amendment, amendments) {
        const char *id = amendment->record_id;
        bool is_first = !json_object_get(history->by_record, id);
        g_autoptr(json_t) entry = describe(amendment, is_first, request, scratch);
        file_under(history->by_record, id, strlen(id), entry);
        if (strchr(id, '/'))
            file_under(history->by_record, id, strcspn(id, "/"), entry);
        arena_reset(scratch);
    }
    g_datalist_set_data_full(&request->handle->kept, HISTORY, history, history_free);
    return history;
}

json_t *answer_history(WebRequest *request, const char *id) {
    /* The reasons are the team's own notes, and a voided answer may be another client's. */
    if (request->role < ROLE_REVIEWER)
        return json_array();
    struct stat file;
    int64_t size =
        stat(run_path(request->open_run->run, RUN_AMENDMENTS), &file) == 0 ? file.st_size : 0;
    const AmendmentCache *history = g_datalist_get_data(&request->handle->kept, HISTORY);
    if (!history || history->size != size || history->language != language_in_use())
        history = read_history(request, size);
    if (!history)
        return NULL;
    json_t *entries = json_object_get(history->by_record, id);
    return entries ? json_incref(entries) : json_array();
}
