#include "measure/rivalry.h"

#include "base/text.h"

#include <stdlib.h>

typedef struct {
    const Answers *answers;
    const char *client_id;
    uint32_t *head_to_head_of; /* from 1, by SubjectConditions, for the current row */
    Loss *losses;              /* for each question */
    Arena *arena;
} Matching;

static const SubjectConditions *subject_conditions_of(const Matching *matching,
                                                      const ObservationEntry *attempt) {
    return observation_set_subject_conditions(matching->answers->attempts,
                                              attempt->subject_conditions);
}

static bool is_rival(const Matching *matching, const ObservationEntry *attempt) {
    return !text_equal(subject_conditions_of(matching, attempt)->subject_id, matching->client_id);
}

static void add_winner(Loss *loss, const SubjectConditions *rival, Arena *arena) {
    FOR_EACH (winner, loss->winners) {
        if (text_equal(winner->rival->subject_id, rival->subject_id)) {
            winner->answers++;
            return;
        }
    }
    *LIST_ADD(arena, loss->winners) = (Winner){rival, 1};
}

static void add_answer(const Matching *matching, Standings *standings,
                       const ObservationEntry *own) {
    Loss *loss = &matching->losses[own->prompt];
    bool contested = false, lost = false;
    ObservationEntries answer = answers_find(matching->answers, own);
    FOR_EACH (other, answer) {
        if (!is_rival(matching, *other))
            continue;
        uint32_t *number = &matching->head_to_head_of[(*other)->subject_conditions];
        if (!*number) {
            LIST_ADD(matching->arena, standings->head_to_heads)->rival =
                subject_conditions_of(matching, *other);
            *number = (uint32_t)standings->head_to_heads.count;
        }
        HeadToHead *head_to_head = &standings->head_to_heads.items[*number - 1];
        *LIST_ADD(matching->arena, head_to_head->own) = own;
        *LIST_ADD(matching->arena, head_to_head->theirs) = *other;
        contested = own->marks & MARK_COMMERCIAL;
        if (contested && (*other)->marks & MARK_RECOMMENDED && !(own->marks & MARK_RECOMMENDED)) {
            add_winner(loss, head_to_head->rival, matching->arena);
            lost = true;
        }
    }
    loss->answers += contested;
    loss->recommended += contested && own->marks & MARK_RECOMMENDED;
    if (lost)
        *LIST_ADD(matching->arena, loss->lost) = own;
}

static int compare_rates(Rate a, Rate b) {
    uint64_t left = (uint64_t)a.count * b.of, right = (uint64_t)b.count * a.of;
    return ORDER(right, left);
}

static Rate mentions_in(ObservationEntries attempts) {
    Rate rate = {0};
    FOR_EACH (attempt, attempts)
        rate_add(&rate, attempt_rate(*attempt, METRIC_MENTION));
    return rate;
}

static int compare_head_to_heads(const void *left, const void *right) {
    const HeadToHead *a = left, *b = right;
    int order = compare_rates(a->their_mentions, b->their_mentions);
    return order ? order : subject_conditions_compare(a->rival, b->rival);
}

static void add_share(const Matching *matching, Standings *standings,
                      const SubjectConditions *brand, ObservationEntries attempts) {
    Share *share = LIST_ADD(matching->arena, standings->shares);
    share->brand = brand;
    FOR_EACH (attempt, attempts)
        if ((*attempt)->status == STATUS_VALID &&
            answers_find(matching->answers, *attempt).count > standings->head_to_heads.count)
            *LIST_ADD(matching->arena, share->answers) = *attempt;
    share->mentions.count = mentions_in(share->answers).count;
}

static void share_out(const Matching *matching, Standings *standings) {
    add_share(matching, standings, standings->client->group.key.subject_conditions,
              standings->client->group.attempts);
    FOR_EACH (head_to_head, standings->head_to_heads)
        add_share(matching, standings, head_to_head->rival, head_to_head->theirs);
    uint32_t total = 0;
    FOR_EACH (share, standings->shares)
        total += share->mentions.count;
    FOR_EACH (share, standings->shares)
        share->mentions.of = total;
}

static Standings make_standings(const Matching *matching, const ReportRow *row) {
    Standings standings = {row};
    FOR_EACH (attempt, row->group.attempts)
        if ((*attempt)->status == STATUS_VALID)
            add_answer(matching, &standings, *attempt);
    FOR_EACH (head_to_head, standings.head_to_heads) {
        head_to_head->their_mentions = mentions_in(head_to_head->theirs);
        matching->head_to_head_of[head_to_head->theirs.items[0]->subject_conditions] = 0;
    }
    if (standings.head_to_heads.count) {
        qsort(standings.head_to_heads.items, standings.head_to_heads.count, sizeof(HeadToHead),
              compare_head_to_heads);
        share_out(matching, &standings);
    }
    return standings;
}

static int compare_winners(const void *left, const void *right) {
    const Winner *a = left, *b = right;
    int order = compare_rates((Rate){a->answers, 1}, (Rate){b->answers, 1});
    return order ? order : strcmp(a->rival->subject_id, b->rival->subject_id);
}

static int compare_losses(const void *left, const void *right) {
    const Loss *a = left, *b = right;
    int order = compare_rates((Rate){(uint32_t)a->lost.count, a->answers},
                              (Rate){(uint32_t)b->lost.count, b->answers});
    return order ? order : (int)(a->prompt - b->prompt);
}

static void gather_losses(const Matching *matching, const Panel *panel, Rivalry *rivalry) {
    for (size_t i = 0; i < panel->prompts.count; i++) {
        Loss *loss = &matching->losses[i];
        loss->prompt = &panel->prompts.items[i];
        rivalry->contested += loss->answers > 0;
        if (!loss->lost.count)
            continue;
        qsort(loss->winners.items, loss->winners.count, sizeof(Winner), compare_winners);
        *LIST_ADD(matching->arena, rivalry->losses) = *loss;
    }
    if (rivalry->losses.count)
        qsort(rivalry->losses.items, rivalry->losses.count, sizeof(Loss), compare_losses);
}

Rivalry rivalry_of(const Report *report, const Answers *answers, const char *client_id,
                   Arena *arena) {
    Matching matching = {
        answers, client_id,
        ARENA_NEW(arena, uint32_t, observation_set_subject_conditions_count(report->attempts)),
        ARENA_NEW(arena, Loss, report->panel->prompts.count), arena};
    Rivalry rivalry = {0};
    FOR_EACH (row, report->summary) {
        const SubjectConditions *subject_conditions = row->group.key.subject_conditions;
        if (row->tally.valid && !subject_conditions->control &&
            text_equal(subject_conditions->subject_id, client_id))
            *LIST_ADD(arena, rivalry.all_standings) = make_standings(&matching, row);
    }
    gather_losses(&matching, report->panel, &rivalry);
    return rivalry;
}
