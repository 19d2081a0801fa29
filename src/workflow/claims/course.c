#include "workflow/claims/course.h"

#include "base/text.h"
#include "base/url.h"

#include <math.h>

/* One question on one engine. */
typedef struct {
    Rate before, after;
} Pairing;

typedef struct {
    GHashTable *by_answer; /* to the Pairing of its question and engine */
    const ClaimCycle *first, *last_before;
    Arena *arena;
} Comparing;

static guint hash_answer(const void *key) {
    const SaidAnswer *answer = key;
    return g_str_hash(answer->prompt_id) * 31 + g_str_hash(answer->surface);
}

static gboolean ask_the_same(const void *left, const void *right) {
    const SaidAnswer *a = left, *b = right;
    return text_equal(a->prompt_id, b->prompt_id) && text_equal(a->surface, b->surface);
}

static Rate *rate_of(const Comparing *comparing, const ClaimCycle *cycle,
                     const SaidAnswer *answer) {
    Pairing *pairing = g_hash_table_lookup(comparing->by_answer, answer);
    if (!pairing) {
        pairing = ARENA_NEW(comparing->arena, Pairing, 1);
        g_hash_table_insert(comparing->by_answer, (void *)answer, pairing);
    }
    return cycle <= comparing->last_before ? &pairing->before : &pairing->after;
}

static Range range_of_share(double share, double answers) {
    return range_of_mean(answers, share * answers, share * answers, answers);
}

/* The earlier share is weighted as the later answers are, so that asking less where the claim is
 * made is no fall. The two ranges are joined as in Newcombe's method. */
static bool has_fallen(GHashTable *by_answer) {
    double expected = 0, carrying = 0, later = 0, variance = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, by_answer);
    for (void *value = NULL; g_hash_table_iter_next(&iterator, NULL, &value);) {
        const Pairing *pairing = value;
        if (!pairing->before.of || !pairing->after.of)
            continue;
        expected += rate_value(pairing->before) * pairing->after.of;
        carrying += pairing->after.count;
        later += pairing->after.of;
        variance += (double)pairing->after.of * pairing->after.of / pairing->before.of;
    }
    if (expected <= carrying)
        return false;
    double before = expected / later, after = carrying / later;
    return before - after > hypot(before - range_of_share(before, later * later / variance).low,
                                  range_of_share(after, later).high - after);
}

/* The last one that has an answer, or NULL. */
static const ClaimCycle *last_measured(const ClaimGroups *groups, const ClaimCycle *end) {
    while (end > groups->cycles.items)
        if ((--end)->answers.count)
            return end;
    return NULL;
}

static bool is_fading(const ClaimGroups *groups, const ClaimGroup *group) {
    const ClaimCycle *latest = last_measured(groups, groups->cycles.items + groups->cycles.count);
    g_autoptr(GHashTable) by_answer = g_hash_table_new(hash_answer, ask_the_same);
    g_autoptr(Arena) scratch = arena_new();
    Comparing comparing = {by_answer, group->sightings.items[0].cycle, NULL, scratch};
    FOR_EACH (sighting, group->sightings)
        if (sighting->cycle < latest)
            comparing.last_before = sighting->cycle;
    if (!comparing.last_before)
        return false;
    for (const ClaimCycle *cycle = comparing.first; cycle <= latest; cycle++)
        FOR_EACH (answer, cycle->answers)
            rate_of(&comparing, cycle, answer)->of++;
    FOR_EACH (sighting, group->sightings)
        rate_of(&comparing, sighting->cycle, sighting->answer)->count++;
    return has_fallen(by_answer);
}

static Rate rate_in(const ClaimGroup *group, const ClaimCycle *cycle) {
    Rate rate = {0, cycle ? (uint32_t)cycle->answers.count : 0};
    FOR_EACH (sighting, group->sightings)
        rate.count += sighting->cycle == cycle;
    return rate;
}

ClaimCourse claim_course_of(const ClaimGroups *groups, const ClaimGroup *group, Arena *arena) {
    ClaimCourse course = {.is_fading = is_fading(groups, group)};
    FOR_EACH (cycle, groups->cycles) {
        Rate rate = rate_in(group, cycle);
        *LIST_ADD(arena, course.steps) = (ClaimStep){cycle->cycle->name, rate.count, rate.of};
    }
    return course;
}

Rate claim_in_latest_cycle(const ClaimGroups *groups, const ClaimGroup *group) {
    return rate_in(group, &groups->cycles.items[groups->cycles.count - 1]);
}

ClaimGroupList claims_newly_wrong(const ClaimGroups *groups, Arena *arena) {
    ClaimGroupList found = {0};
    if (!groups->cycles.count)
        return found;
    const ClaimCycle *before =
        last_measured(groups, &groups->cycles.items[groups->cycles.count - 1]);
    Micros ended = 0;
    for (size_t i = 0; before && i < before->answers.count; i++)
        ended = MAX(ended, before->answers.items[i].observed_at);
    FOR_EACH (group, groups->all)
        if ((*group)->state == CLAIM_INCORRECT && claim_in_latest_cycle(groups, *group).count &&
            (!rate_in(*group, before).count || (*group)->decided_at > ended))
            *LIST_ADD(arena, found) = *group;
    return found;
}

TextList claim_questions(const ClaimGroup *group, const Panel *panel, Arena *arena) {
    TextList ids = {0};
    CountedTexts counted = claim_group_count(group, FACET_QUESTIONS, arena);
    FOR_EACH (question, counted)
        if (panel_find_prompt(panel, question->text))
            *LIST_ADD(arena, ids) = question->text;
    return text_list_distinct(ids, arena);
}

Saying claim_wrong_in(const ClaimGroups *groups, const ClaimGroup *group,
                      const ObservationSet *attempts, Arena *arena) {
    Saying saying = {0};
    FOR_EACH (sighting, group->sightings) {
        const char *id = sighting->answer->id;
        if (sighting->cycle != &groups->cycles.items[groups->cycles.count - 1] ||
            (sighting->claim->is_reviewed && sighting->claim->verdict != VERDICT_INCORRECT))
            continue;
        const ObservationEntry *attempt =
            observation_set_find(attempts, review_observation_id(id, groups->subject_id, arena));
        attempt = attempt ? attempt : observation_set_find(attempts, id);
        if (attempt && attempt->marks & MARK_MENTIONED)
            *LIST_ADD(arena, saying) =
                (Utterance){attempt, arena_strdup(arena, sighting->claim->words)};
    }
    return saying;
}

const char *claim_own_reference(const ClaimGroup *group, const Tracked *client) {
    Host host;
    for (size_t i = 0; group->check && i < group->check->fact->reference_urls.count; i++) {
        const char *url = group->check->fact->reference_urls.items[i];
        if (url_parse_web(url, &host) && tracked_owns_host(client, host.name))
            return url;
    }
    return NULL;
}
