#include "measure/brand_profile.h"

#include "base/text.h"

#include <stdlib.h>

static void add_all(ObservationEntries *list, ObservationEntries more, Arena *arena) {
    FOR_EACH (attempt, more)
        *LIST_ADD(arena, *list) = *attempt;
}

static Contrast contrast_of(const char *key, ObservationEntries theirs, ObservationEntries own) {
    return (Contrast){key, theirs, own,
                      rate_value(attempts_rate(theirs, METRIC_MENTION)) -
                          rate_value(attempts_rate(own, METRIC_MENTION))};
}

static Contrast whole_contrast(const Results *results, Scope scope, const char *subject_id,
                               Arena *arena) {
    const ObservationSet *set = results->report->attempts;
    ObservationEntries theirs = {0}, own = {0};
    FOR_EACH (standings, results->rivalry.all_standings) {
        FOR_EACH (head_to_head, standings->head_to_heads) {
            if (!text_equal(head_to_head->rival->subject_id, subject_id))
                continue;
            add_all(&theirs, scope_select(scope, set, head_to_head->theirs, arena), arena);
            add_all(&own, scope_select(scope, set, head_to_head->own, arena), arena);
        }
    }
    if (!theirs.count)
        theirs = slices_find(
            slices_of(set, attempts_in_scope(set, scope, arena), PER_SUBJECT, arena), subject_id);
    return contrast_of(subject_id, theirs, own);
}

static Contrasts split_contrast(const ObservationSet *set, const Contrast *whole, Facet facet,
                                Arena *arena) {
    Slices theirs = slices_of(set, whole->theirs, facet, arena);
    Slices own = slices_of(set, whole->own, facet, arena);
    Contrasts parts = {0};
    FOR_EACH (slice, theirs)
        *LIST_ADD(arena, parts) =
            contrast_of(slice->key, slice->attempts, slices_find(own, slice->key));
    return parts;
}

static int compare_leads(const void *left, const void *right) {
    const Contrast *a = left, *b = right;
    return a->lead != b->lead ? ORDER(b->lead, a->lead) : strcmp(a->key, b->key);
}

static Contrasts where_ahead(Contrasts all, Arena *arena) {
    Contrasts ahead = {0};
    FOR_EACH (contrast, all)
        if (contrast->lead > 0)
            *LIST_ADD(arena, ahead) = *contrast;
    if (ahead.count)
        qsort(ahead.items, ahead.count, sizeof(Contrast), compare_leads);
    return ahead;
}

QuestionPairs brand_pairs_of(const Results *results, Scope scope, const char *subject_id,
                             Arena *arena) {
    QuestionPairs pairs = {0};
    ComparisonRows rows = results->comparison ? results->comparison->summary : (ComparisonRows){0};
    FOR_EACH (row, rows) {
        const SubjectConditions *key = row->key.subject_conditions;
        if (!text_equal(key->subject_id, subject_id) ||
            !scope_has_surface(scope, key->conditions.surface))
            continue;
        FOR_EACH (pair, row->question_pairs)
            if (scope_has_prompt(scope, pair->key.prompt) &&
                attempts_rate(pair->attempts[BEFORE], METRIC_MENTION).of &&
                attempts_rate(pair->attempts[AFTER], METRIC_MENTION).of)
                *LIST_ADD(arena, pairs) = *pair;
    }
    return pairs;
}

static void add_shifts(BrandProfile *profile, QuestionPairs pairs, const Panel *panel,
                       Arena *arena) {
    QuestionShifts all = {ARENA_NEW(arena, QuestionShift, panel->prompts.count),
                          panel->prompts.count};
    FOR_EACH (pair, pairs) {
        QuestionShift *shift = &all.items[pair->key.prompt - panel->prompts.items];
        shift->prompt = pair->key.prompt;
        for (Side side = BEFORE; side < PERIODS; side++)
            add_all(&shift->attempts[side], pair->attempts[side], arena);
    }
    FOR_EACH (shift, all) {
        bool was = attempts_rate(shift->attempts[BEFORE], METRIC_MENTION).count;
        bool is = attempts_rate(shift->attempts[AFTER], METRIC_MENTION).count;
        QuestionShifts *list = is ? &profile->gained : &profile->lost;
        profile->compared += shift->prompt != NULL;
        if (was != is)
            *LIST_ADD(arena, *list) = *shift;
    }
}

BrandProfile brand_profile_of(const Results *results, Scope scope, const char *subject_id,
                              Arena *arena) {
    const ObservationSet *set = results->report->attempts;
    Contrast whole = whole_contrast(results, scope, subject_id, arena);
    Contrasts questions = split_contrast(set, &whole, PER_QUESTION, arena);
    BrandProfile profile = {whole, split_contrast(set, &whole, PER_SURFACE, arena),
                            where_ahead(split_contrast(set, &whole, PER_TOPIC, arena), arena),
                            where_ahead(questions, arena), (uint32_t)questions.count};
    if (results->comparison)
        add_shifts(&profile, brand_pairs_of(results, scope, subject_id, arena),
                   results->comparison->panel, arena);
    return profile;
}
