#include "measure/pairs.h"

#include <math.h>

const char *const SIDE_NAMES[] = {"before", "after", NULL};

static Groups move_to_panel(Groups groups, const Panel *panel) {
    Groups kept = {groups.items};
    FOR_EACH (group, groups) {
        group->key.prompt = panel_find_alike(panel, group->key.prompt);
        if (group->key.prompt)
            kept.items[kept.count++] = *group;
    }
    groups_sort(kept);
    return kept;
}

QuestionPairs question_pairs_of(const ObservationSet *const attempts[PERIODS], Arena *arena) {
    Groups before = move_to_panel(group_attempts(attempts[BEFORE], BY_QUESTION, arena),
                                  observation_set_panel(attempts[AFTER]));
    Groups after = group_attempts(attempts[AFTER], BY_QUESTION, arena);
    QuestionPairs question_pairs = {ARENA_NEW(arena, QuestionPair, before.count + after.count)};
    for (size_t b = 0, a = 0; b < before.count || a < after.count;) {
        int order = b == before.count  ? 1
                    : a == after.count ? -1
                                       : row_key_compare(&before.items[b].key, &after.items[a].key);
        QuestionPair *question_pair = &question_pairs.items[question_pairs.count++];
        question_pair->key = order >= 0 ? after.items[a].key : before.items[b].key;
        if (order <= 0)
            question_pair->attempts[BEFORE] = before.items[b++].attempts;
        if (order >= 0)
            question_pair->attempts[AFTER] = after.items[a++].attempts;
    }
    return question_pairs;
}

/* Until change_finish, `before` and `after` hold sums. */
void change_add_means(Change *change, double before, double after) {
    if (isnan(before) || isnan(after))
        return;
    change->questions++;
    change->before += before;
    change->after += after;
    change->squares += (after - before) * (after - before);
}

void change_add(Change *change, Rate before, Rate after) {
    change_add_means(change, rate_value(before), rate_value(after));
}

void change_finish(Change *change) {
    change->before = change->questions ? change->before / change->questions : NAN;
    change->after = change->questions ? change->after / change->questions : NAN;
    change->change = change->after - change->before;
    /* Rounding errors, from adding the same fractions in another order, are not a movement. */
    if (fabs(change->change) < 1e-12)
        change->change = 0;
    change->range =
        range_of_change(change->questions, change->change * change->questions, change->squares);
}
