#include "measure/weak_questions.h"

#include <stdlib.h>
#include <string.h>

static int compare_weak_questions(const void *left, const void *right) {
    const WeakQuestion *a = left;
    const WeakQuestion *b = right;
    double gap =
        rate_value(a->tally.rates[METRIC_MENTION]) - rate_value(b->tally.rates[METRIC_MENTION]);
    if (a->prompt->intent != b->prompt->intent)
        return (int)a->prompt->intent - (int)b->prompt->intent;
    return gap != 0 ? ORDER(gap, 0) : (int)(a->prompt - b->prompt);
}

WeakQuestions weak_questions_of(const ObservationSet *attempts, const char *subject_id,
                                Arena *arena) {
    const Panel *panel = observation_set_panel(attempts);
    WeakQuestions list = {ARENA_NEW(arena, WeakQuestion, panel->prompts.count)};
    for (size_t i = 0; i < observation_set_count(attempts); i++) {
        const ObservationEntry *attempt = observation_set_get(attempts, i);
        if (strcmp(observation_set_subject_conditions(attempts, attempt->subject_conditions)
                       ->subject_id,
                   subject_id) == 0)
            tally_add(&list.items[attempt->prompt].tally, attempt);
    }
    for (size_t i = 0; i < panel->prompts.count; i++)
        if (list.items[i].tally.valid)
            list.items[list.count++] =
                (WeakQuestion){&panel->prompts.items[i], list.items[i].tally};
    qsort(list.items, list.count, sizeof *list.items, compare_weak_questions);
    return list;
}
