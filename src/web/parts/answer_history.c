#include "web/parts/answer_history.h"

#include "base/text.h"
#include "store/amendments.h"
#include "web/parts/answer_view.h"

#include <inttypes.h>
#include <sys/stat.h>

#define HISTORY "answer-history"

typedef struct {
    int64_t size;      /* of the file as it was read, which only ever grows */
    json_t *by_record; /* a list for each id */
} AmendmentCache;

static void history_free(void *history) {
    json_decref(((AmendmentCache *)history)->by_record);
    g_free(history);
}

static const char *name_ranking(Review review, Arena *arena) {
    if (review.explicitly_ordered != MAYBE_YES)
        return review.explicitly_ordered == MAYBE_NO ? "no ranked list" : NULL;
    if (!review.subject_position)
        return arena_printf(arena, "not in a ranked list of %" PRId64, review.list_length);
    return arena_printf(arena, "ranked %" PRId64 " of %" PRId64, review.subject_position,
                        review.list_length);
}

static const char *name_facts(FactChecks facts, Arena *arena) {
    size_t counts[VERDICTS] = {0};
    TextList parts = {0};
    FOR_EACH (fact, facts)
        counts[fact->verdict]++;
    for (size_t verdict = 0; verdict < VERDICTS; verdict++)
        if (counts[verdict])
            *LIST_ADD(arena, parts) = arena_printf(
                arena, "%s %s", COUNTED(counts[verdict], "claim"), VERDICT_NAMES[verdict]);
    if (!facts.count)
        return facts.items ? "no claims" : NULL;
    return arena_take(arena, text_list_join(parts, ", "));
}

const char *answer_history_labels(const Observation *observation, Arena *arena) {
    if (!observation->classification)
        return "a failed attempt";
    Review review = review_of_observation(observation);
    TextList parts = {0};
    FOR_EACH_LABEL (label) {
        Maybe value = label->of(observation);
        const char *words = value == MAYBE_YES ? label->yes.history : label->no.history;
        if (value != MAYBE_UNKNOWN && words)
            *LIST_ADD(arena, parts) = words;
    }
    const char *details[] = {name_ranking(review, arena), name_facts(review.fact_checks, arena)};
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

static json_t *describe(const Amendment *amendment, const Panel *panel, Arena *arena) {
    bool of_capture = amendment->journal == AMENDED_CAPTURES;
    const Observation *old = of_capture ? NULL : read_record(panel, amendment->old_record, arena);
    const Observation *fresh = of_capture ? NULL : read_record(panel, amendment->new_record, arena);
    return json_pack("{s:o, s:o, s:o, s:b, s:o, s:o, s:o}", "when",
                     answer_describe_time(amendment->amended_at.at), "who",
                     template_text(amendment->amended_by), "why", template_text(amendment->reason),
                     "ofCapture", of_capture, "subject",
                     template_text(old ? old->subject.name : amendment->record_id), "before",
                     template_text(old ? answer_history_labels(old, arena) : NULL), "after",
                     template_text(fresh ? answer_history_labels(fresh, arena) : NULL));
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
    *history = (AmendmentCache){size, json_object()};
    g_autoptr(Arena) scratch = arena_new();
    FOR_EACH (amendment, amendments) {
        g_autoptr(json_t) entry = describe(amendment, request->open_run->panel, scratch);
        const char *id = amendment->record_id;
        file_under(history->by_record, id, strlen(id), entry);
        if (strchr(id, '/'))
            file_under(history->by_record, id, strcspn(id, "/"), entry);
        arena_reset(scratch);
    }
    g_datalist_set_data_full(&request->handle->kept, HISTORY, history, history_free);
    return history;
}

json_t *answer_history(WebRequest *request, const char *id) {
    struct stat file;
    int64_t size =
        stat(run_path(request->open_run->run, RUN_AMENDMENTS), &file) == 0 ? file.st_size : 0;
    const AmendmentCache *history = g_datalist_get_data(&request->handle->kept, HISTORY);
    if (!history || history->size != size)
        history = read_history(request, size);
    if (!history)
        return NULL;
    json_t *entries = json_object_get(history->by_record, id);
    return entries ? json_incref(entries) : json_array();
}
