#include "measure/grouping.h"

#include <stdlib.h>
#include <string.h>

int row_key_compare(const RowKey *a, const RowKey *b) {
    int order = subject_conditions_compare(a->subject_conditions, b->subject_conditions);
    if (!order && a->grain != BY_SUBJECT_CONDITIONS)
        order = ORDER(a->prompt->segment, b->prompt->segment);
    if (!order && a->grain == BY_QUESTION)
        order = ORDER(a->prompt, b->prompt);
    return order ? order : ORDER(a->day, b->day);
}

static int compare_groups(const void *a, const void *b) {
    return row_key_compare(&((const Group *)a)->key, &((const Group *)b)->key);
}

/* Finds or adds the attempt's group, and counts the attempt into it. */
static uint32_t assign(GArray *groups, Interner *keys, const ObservationSet *attempts,
                       const ObservationEntry *attempt, Grain grain) {
    const Prompt *prompt =
        grain == BY_SUBJECT_CONDITIONS ? NULL : observation_set_prompt(attempts, attempt);
    int32_t day = grain == BY_DAY ? time_day(attempt->observed_at) : 0;
    uint32_t part = grain == BY_QUESTION ? attempt->prompt : prompt ? prompt->segment : 0;
    const uint32_t key[] = {attempt->subject_conditions, part, (uint32_t)day, 0};
    bool is_new = false;
    uint32_t number = interner_add_bytes(keys, key, sizeof key, &is_new);
    if (is_new) {
        Group group = {{grain,
                        observation_set_subject_conditions(attempts, attempt->subject_conditions),
                        prompt, day}};
        g_array_append_val(groups, group);
    }
    g_array_index(groups, Group, number).attempts.count++;
    return number;
}

Groups group_attempts(const ObservationSet *attempts, Grain grain, Arena *arena) {
    size_t count = observation_set_count(attempts);
    g_autoptr(Interner) keys = interner_new();
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Group));
    g_autofree uint32_t *group_of = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        group_of[i] = assign(found, keys, attempts, observation_set_get(attempts, i), grain);

    Groups groups = {ARENA_NEW(arena, Group, found->len), found->len};
    for (size_t i = 0; i < groups.count; i++) {
        const Group *group = &g_array_index(found, Group, i);
        groups.items[i].key = group->key;
        groups.items[i].attempts.items =
            ARENA_NEW(arena, const ObservationEntry *, group->attempts.count);
    }
    for (size_t i = 0; i < count; i++) {
        Group *group = &groups.items[group_of[i]];
        group->attempts.items[group->attempts.count++] = observation_set_get(attempts, i);
    }
    groups_sort(groups);
    return groups;
}

void groups_sort(Groups groups) {
    if (groups.count)
        qsort(groups.items, groups.count, sizeof(Group), compare_groups);
}

Tally tally_of(ObservationEntries attempts) {
    Tally tally = {0};
    FOR_EACH (attempt, attempts)
        tally_add(&tally, *attempt);
    return tally;
}
