#include "measure/positions.h"

#include "base/text.h"

#include <stdlib.h>

Positions *positions_new(const Panel *panel, TextList runs, TrackedList subjects) {
    Positions *positions = g_new(Positions, 1);
    *positions = (Positions){panel, runs, subjects, .arena = arena_new()};
    return positions;
}

void positions_free(Positions *positions) {
    if (!positions)
        return;
    arena_free(positions->arena);
    g_free(positions);
}

void positions_add(Positions *positions, size_t run, const Capture *capture) {
    Capture brief = *capture;
    brief.text = brief.provider = NULL;
    brief.sources.count = brief.claims.count = 0;
    Capture *kept = shape_copy(&CAPTURE_SHAPE, &brief, positions->arena);
    search_order_results(kept, positions->arena);
    *LIST_ADD(positions->arena, positions->searches) =
        (Search){kept, panel_find_prompt(positions->panel, capture->prompt_id), run};
}

int locale_compare(const Locale *a, const Locale *b) {
    int order = g_strcmp0(a->country, b->country);
    order = order ? order : g_strcmp0(a->language, b->language);
    return order ? order : g_strcmp0(a->device, b->device);
}

static int compare_keywords(const Search *a, const Search *b) {
    int order = locale_compare(&a->capture->context.requested, &b->capture->context.requested);
    return order ? order : ORDER(a->prompt, b->prompt);
}

static int compare_searches(const void *first, const void *second) {
    const Search *a = first, *b = second;
    int order = compare_keywords(a, b);
    order = order ? order : ORDER(a->run, b->run);
    order = order ? order : ORDER(a->capture->session_number, b->capture->session_number);
    order = order ? order : ORDER(a->capture->observed_at.at, b->capture->observed_at.at);
    return order ? order : strcmp(a->capture->id, b->capture->id);
}

static void mark_retries(Positions *positions) {
    g_autoptr(GHashTable) read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = positions->searches.count; i-- > 0;) {
        Search *search = &positions->searches.items[i];
        SearchOutcome outcome = search_outcome(search->capture);
        g_autofree char *session = g_strdup_printf("%zu %s\xFF%s", search->run, search->prompt->id,
                                                   search->capture->session_id);
        search->retried = outcome == SEARCH_FAILED && g_hash_table_contains(read, session);
        if (outcome == SEARCH_RESULTS || outcome == SEARCH_EMPTY)
            g_hash_table_add(read, g_steal_pointer(&session));
    }
}

static void list_not_collected(Positions *positions) {
    const Panel *panel = positions->panel;
    bool *searched = ARENA_NEW(positions->arena, bool, panel->prompts.count);
    FOR_EACH (keyword, positions->keywords)
        searched[keyword->prompt - panel->prompts.items] = true;
    LIST_SET_EMPTY(positions->arena, positions->not_collected);
    for (size_t i = 0; i < panel->prompts.count; i++)
        if (!searched[i])
            *LIST_ADD(positions->arena, positions->not_collected) = panel->prompts.items[i].id;
}

void positions_finish(Positions *positions) {
    if (positions->searches.count)
        qsort(positions->searches.items, positions->searches.count, sizeof(Search),
              compare_searches);
    mark_retries(positions);
    Keyword *keyword = NULL;
    FOR_EACH (search, positions->searches) {
        if (!keyword || compare_keywords(keyword->searches.items, search) != 0) {
            keyword = LIST_ADD(positions->arena, positions->keywords);
            *keyword = (Keyword){search->prompt, search->capture->context.requested, {search}};
        }
        keyword->searches.count++;
    }
    list_not_collected(positions);
}

/* The place of the first search in that run or a later one. */
static size_t find_run(Searches searches, size_t run) {
    size_t low = 0, high = searches.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (searches.items[middle].run < run)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Searches keyword_searches_in(const Keyword *keyword, size_t run) {
    size_t first = find_run(keyword->searches, run);
    return (Searches){keyword->searches.items + first,
                      find_run(keyword->searches, run + 1) - first};
}
