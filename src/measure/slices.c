#include "measure/slices.h"

#include <stdlib.h>
#include <string.h>

static const char *key_of(const ObservationSet *set, const ObservationEntry *attempt, Facet facet) {
    const SubjectConditions *row =
        observation_set_subject_conditions(set, attempt->subject_conditions);
    const Prompt *prompt = observation_set_prompt(set, attempt);
    return (const char *[]){[PER_SURFACE] = row->conditions.surface,
                            [PER_TOPIC] = prompt->cohort,
                            [PER_QUESTION] = prompt->id,
                            [PER_SUBJECT] = row->subject_id}[facet];
}

static int compare_keys(const void *left, const void *right) {
    return strcmp(((const Slice *)left)->key, ((const Slice *)right)->key);
}

Slices slices_of(const ObservationSet *set, ObservationEntries attempts, Facet facet,
                 Arena *arena) {
    g_autoptr(Interner) keys = interner_new();
    Slices slices = {0};
    FOR_EACH (attempt, attempts) {
        const char *key = key_of(set, *attempt, facet);
        uint32_t number = interner_add(keys, key, NULL);
        if (number == slices.count)
            LIST_ADD(arena, slices)->key = key;
        *LIST_ADD(arena, slices.items[number].attempts) = *attempt;
    }
    if (slices.count)
        qsort(slices.items, slices.count, sizeof(Slice), compare_keys);
    return slices;
}

ObservationEntries slices_find(Slices slices, const char *key) {
    const Slice *found = slices.count && key ? bsearch(&(Slice){key}, slices.items, slices.count,
                                                       sizeof(Slice), compare_keys)
                                             : NULL;
    return found ? found->attempts : (ObservationEntries){0};
}

ObservationEntries attempts_in_scope(const ObservationSet *set, Scope scope, Arena *arena) {
    ObservationEntries selected = {0};
    for (size_t i = 0; i < observation_set_count(set); i++)
        if (scope_has_attempt(scope, set, observation_set_get(set, i)))
            *LIST_ADD(arena, selected) = observation_set_get(set, i);
    return selected;
}

Rate attempts_rate(ObservationEntries attempts, Metric metric) {
    Rate rate = {0};
    FOR_EACH (attempt, attempts)
        rate_add(&rate, attempt_rate(*attempt, metric));
    return rate;
}

int rate_compare(Rate a, Rate b) {
    if (!a.of || !b.of)
        return !a.of - !b.of;
    return ORDER((uint64_t)a.count * b.of, (uint64_t)b.count * a.of);
}
