#include "measure/searching.h"

#include "base/fold.h"
#include "base/text.h"

Searching *searching_new(void) {
    Searching *searching = g_new(Searching, 1);
    *searching = (Searching){.queries = counter_new(), arena_new()};
    return searching;
}

void searching_free(Searching *searching) {
    if (!searching)
        return;
    counter_free(searching->queries);
    arena_free(searching->arena);
    g_free(searching);
}

static SearchHabit *habit_of(Searching *searching, const char *surface) {
    size_t place = 0;
    while (place < searching->surfaces.count &&
           strcmp(searching->surfaces.items[place].surface, surface) < 0)
        place++;
    if (place < searching->surfaces.count &&
        text_equal(searching->surfaces.items[place].surface, surface))
        return &searching->surfaces.items[place];
    SearchHabit *habit = LIST_ADD(searching->arena, searching->surfaces);
    for (; habit > searching->surfaces.items + place; habit--)
        habit[0] = habit[-1];
    *habit = (SearchHabit){arena_strdup(searching->arena, surface)};
    return habit;
}

void searching_add(Searching *searching, const ObservationEntry *answer, const Capture *capture) {
    SearchHabit *habit = habit_of(searching, capture->conditions.surface);
    if (capture->searched == MAYBE_UNKNOWN)
        habit->untold++;
    else
        *LIST_ADD(searching->arena, habit->told) = answer;
    if (capture->searched == MAYBE_NO)
        *LIST_ADD(searching->arena, habit->unsearched) = answer;
    FOR_EACH (query, capture->search_queries) {
        g_autofree char *key = fold_text(*query);
        counter_add(searching->queries, key, *query, 0, answer);
    }
}
