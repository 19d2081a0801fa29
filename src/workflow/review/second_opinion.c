#include "workflow/review/second_opinion.h"

#include "base/markup/markdown.h"
#include "base/text.h"

static bool differs(Maybe judged, bool ruled) {
    return judged != MAYBE_UNKNOWN && judged != MAYBE_FROM(ruled);
}

/* Where an extract shows. Missing when it is cut so that its marks read otherwise. */
static Spans locate(const char *quote, const char *visible, Arena *arena) {
    Spans spans = {0};
    const char *shown = g_strstrip(arena_strdup(arena, markdown_parse(quote, arena).text));
    const char *found = *shown ? strstr(visible, shown) : NULL;
    if (found)
        *LIST_ADD(arena, spans) =
            (Span){(size_t)(found - visible), (size_t)(found - visible) + strlen(shown)};
    return spans;
}

static void take_labels(Suggestion *suggestion, const Opinion *opinion, const char *answer,
                        const char *visible, Arena *arena) {
    if (differs(opinion->mentioned, suggestion->mentioned) &&
        is_extract(opinion->mention_quote, answer)) {
        suggestion->mentioned = !suggestion->mentioned;
        suggestion->mentions =
            suggestion->mentioned ? locate(opinion->mention_quote, visible, arena) : (Spans){0};
    }
    if (differs(opinion->recommended, suggestion->recommended) &&
        is_extract(opinion->recommendation_quote, answer)) {
        suggestion->recommended = !suggestion->recommended;
        suggestion->recommendations = locate(opinion->recommendation_quote, visible, arena);
    }
    suggestion->recommended &= suggestion->mentioned;
    if (!suggestion->recommended)
        suggestion->recommendations.count = 0;
    if (!suggestion->mentioned) {
        suggestion->subject_position = 0;
        LIST_SET_EMPTY(arena, suggestion->claims);
    }
}

static bool overlaps_any(TextList claims, const char *claim) {
    FOR_EACH (known, claims)
        if (strstr(*known, claim) || strstr(claim, *known))
            return true;
    return false;
}

/* The rules' claims stay, so that a judge that overlooks one hides nothing from a reviewer. */
static void take_sayings(Suggestion *suggestion, const Opinion *opinion, const char *answer,
                         Arena *arena) {
    if (is_extract(opinion->tone_quote, answer)) {
        suggestion->tone = opinion_tone(opinion);
        suggestion->tone_quote = arena_strdup(arena, opinion->tone_quote);
    }
    FOR_EACH (reason, opinion->reasons)
        if (is_extract(reason->quote, answer))
            *LIST_ADD(arena, suggestion->reasons) =
                (Reason){reason->topic, reason->in_favour, arena_strdup(arena, reason->quote)};
    TextList added = {0};
    FOR_EACH (claim, opinion->claims)
        if (is_extract(*claim, answer) && !overlaps_any(suggestion->claims, *claim))
            *LIST_ADD(arena, added) = arena_strdup(arena, *claim);
    if (added.count)
        suggestion->claims = text_list_union(suggestion->claims, added, arena);
}

void suggestion_take_opinion(Suggestion *suggestion, const Opinion *opinion, const char *model,
                             const char *answer, const char *visible, Arena *arena) {
    if (opinion->mentioned == MAYBE_UNKNOWN)
        return;
    suggestion->judge = arena_strdup(arena, model);
    suggestion->rules_mentioned = suggestion->mentioned;
    suggestion->rules_recommended = suggestion->recommended;
    suggestion->disputed = differs(opinion->mentioned, suggestion->mentioned) ||
                           differs(opinion->recommended, suggestion->recommended);
    suggestion->judge_mentioned = opinion->mentioned == MAYBE_YES;
    suggestion->judge_recommended =
        suggestion->recommended != differs(opinion->recommended, suggestion->recommended);
    suggestion->sure &= !suggestion->disputed;
    take_labels(suggestion, opinion, answer, visible, arena);
    if (suggestion->mentioned)
        take_sayings(suggestion, opinion, answer, arena);
}
