#include "workflow/review/relabel.h"

#include "base/text.h"
#include "workflow/run/backlog.h"

/* The reviews of the same capture for other brands. An imported observation has none. */
static bool add_others(Reviews *others, const OpenRun *open_run, const Observation *old,
                       Arena *arena) {
    const CaptureEntry *entry =
        review_find_capture(open_run, observation_set_find(open_run->attempts, old->id));
    Reviews all = {0};
    if (entry && !reviews_add_held(&all, open_run, entry->id, arena))
        return false;
    FOR_EACH (review, all)
        if (!text_equal(review->subject_id, old->subject.id))
            *LIST_ADD(arena, *others) = *review;
    return true;
}

bool relabel_inherit_length(const OpenRun *open_run, const Observation *old, Review *review,
                            Arena *arena) {
    Reviews others = {0};
    if (!add_others(&others, open_run, old, arena))
        return false;
    FOR_EACH (other, others)
        if (review->explicitly_ordered == MAYBE_YES && !review->list_length)
            review->list_length = other->list_length;
    return true;
}

static const ListPlace *find_place(const Relabelling *change, const char *subject_id) {
    FOR_EACH (place, change->places)
        if (text_equal(place->subject_id, subject_id))
            return place;
    return NULL;
}

static bool check_places(const Relabelling *change, Reviews others, Problems *problems) {
    FOR_EACH (place, change->places) {
        bool is_known = false;
        FOR_EACH (other, others)
            is_known |= text_equal(other->subject_id, place->subject_id);
        if (!is_known)
            return problems_add(problems, RULE_RECORD_UNKNOWN, AT_FIELD("places"),
                                "%s is not another brand that this answer is reviewed for.\n"
                                "Leave it out, or review the answer for it first.",
                                QUOTE(place->subject_id));
    }
    return true;
}

/* The other brand's review, with the list as `change` has it. */
static Review follow_list(const OpenRun *open_run, Review other, const Relabelling *change,
                          bool list_changes) {
    const Review *review = &change->review;
    const ListPlace *place = find_place(change, other.subject_id);
    bool is_put_right = change->states_list && review->explicitly_ordered != MAYBE_UNKNOWN &&
                        other.explicitly_ordered != MAYBE_UNKNOWN;
    if (!list_changes && !place && !is_put_right)
        return other;
    bool is_ranked = review->explicitly_ordered == MAYBE_YES;
    if (is_ranked && !place && other.mentioned && other.explicitly_ordered != MAYBE_YES) {
        other.explicitly_ordered = MAYBE_UNKNOWN;
        problems_add(open_run->job->problems, RULE_LIKELY_SLIP, NOWHERE,
                     "%s is mentioned, and has no place in the list, so its ranking is "
                     "unmeasured.\nAmend its review to give it one.",
                     QUOTE(roster_find(open_run->roster, other.subject_id)->subject.name));
        return other;
    }
    other.explicitly_ordered = review->explicitly_ordered;
    other.list_length = review->list_length;
    other.subject_position = place ? place->position : is_ranked ? other.subject_position : 0;
    return other;
}

static bool is_unchanged(const Observation *old, const Review *review, const Panel *panel) {
    Observation with_facts = *old;
    with_facts.fact_checks = review->fact_checks;
    g_autoptr(GString) before = g_string_new("");
    g_autoptr(GString) after = g_string_new("");
    shape_write_line(before, observation_shape(panel), old);
    shape_write_line(after, observation_shape(panel), &with_facts);
    return review_same_labels(*review, review_of_observation(old)) && g_string_equal(before, after);
}

static bool same_ranking(const Review *a, const Review *b) {
    return reviews_share_list(a, b) && a->subject_position == b->subject_position;
}

static bool check_fits(AnswerCheck *answer, const Review *review) {
    return review->subject_position <= review->list_length ||
           problems_add(
               answer->check->problems, RULE_RANKING_SHAPE, AT_FIELD("places"),
               "%s would have place %lld, in a list of %lld.\n"
               "Count again, or change " NAME_FIELD("places") " too.",
               QUOTE(roster_find(answer->open_run->roster, review->subject_id)->subject.name),
               (long long)review->subject_position, (long long)review->list_length);
}

/* Adds to the correction the other brands' reviews that change with it, and checks them all. */
static bool relabel_others(Correction *correction, const Observation *old,
                           const Relabelling *change, AnswerCheck *answer) {
    const OpenRun *open_run = correction->open_run;
    Review before = review_of_observation(old);
    Reviews others = {0};
    if (!add_others(&others, open_run, old, correction->arena) ||
        !check_places(change, others, open_run->job->problems))
        return false;
    Reviews all = {0};
    FOR_EACH (other, others)
        *LIST_ADD(correction->arena, all) =
            follow_list(open_run, *other, change, !reviews_share_list(&before, &change->review));
    *LIST_ADD(correction->arena, all) = change->review;
    if (!same_ranking(&before, &change->review) &&
        !consistency_check_ranking(answer, &change->review, all))
        return false;
    const char *capture_id = review_capture_id(old->id, correction->arena);
    for (size_t i = 0; i < others.count; i++) {
        const Review *other = &all.items[i];
        if (!same_ranking(other, &others.items[i]) &&
            !(check_fits(answer, other) && consistency_check_ranking(answer, other, all) &&
              correction_relabel(correction, review_find(open_run, capture_id, other->subject_id),
                                 other)))
            return false;
    }
    return true;
}

bool relabel_answer(Correction *correction, const Observation *old, const Relabelling *change) {
    const OpenRun *open_run = correction->open_run;
    g_autoptr(Suggester) suggester = suggester_new(open_run, open_run->roster);
    AnswerCheck answer = {open_run, suggester, review_capture_of(old, correction->arena),
                          &(Check){open_run->job->problems, .arena = correction->arena}};
    return (is_unchanged(old, &change->review, open_run->panel) ||
            correction_relabel(correction, observation_set_find(open_run->attempts, old->id),
                               &change->review)) &&
           consistency_check_facts(&answer, &change->review, old->fact_checks) &&
           relabel_others(correction, old, change, &answer);
}
