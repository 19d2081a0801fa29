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

static SurfaceSearches *searches_of_surface(Searching *searching, const char *surface) {
    size_t place = 0;
    while (place < searching->surfaces.count &&
           strcmp(searching->surfaces.items[place].surface, surface) < 0)
        place++;
    if (place < searching->surfaces.count &&
        text_equal(searching->surfaces.items[place].surface, surface))
        return &searching->surfaces.items[place];
    SurfaceSearches *surface_searches = LIST_ADD(searching->arena, searching->surfaces);
    for (; surface_searches > searching->surfaces.items + place; surface_searches--)
        surface_searches[0] = surface_searches[-1];
    *surface_searches = (SurfaceSearches){arena_strdup(searching->arena, surface)};
    return surface_searches;
}

void searching_add(Searching *searching, const ObservationEntry *answer, const Capture *capture) {
    SurfaceSearches *surface_searches = searches_of_surface(searching, capture->conditions.surface);
    if (capture->searched == MAYBE_UNKNOWN)
        *LIST_ADD(searching->arena, surface_searches->untold) = answer;
    else
        *LIST_ADD(searching->arena, surface_searches->told) = answer;
    if (capture->searched == MAYBE_NO)
        *LIST_ADD(searching->arena, surface_searches->unsearched) = answer;
    FOR_EACH (query, capture->search_queries) {
        g_autofree char *key = fold_text(*query);
        counter_add(searching->queries, key, *query, 0, answer);
    }
}
