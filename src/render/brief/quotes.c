/* What the engines say: the most repeated sentences about the client, and a claim that is wrong. */
#include "base/markup/markdown.h"
#include "render/brief/parts.h"

enum { QUOTE_WORDS_MAX = 30 };

static int compare_sayings(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    return ORDER(((const Saying *)right)->count, ((const Saying *)left)->count);
}

static bool is_in_scope(const Brief *brief, const ObservationEntry *attempt) {
    return scope_has_attempt(brief->scope, brief->view->results->report->attempts, attempt);
}

static Sayings rank_sayings(const Brief *brief) {
    Sayings ranked = {0};
    FOR_EACH (saying, brief->view->results->sayings) {
        Saying kept = {0};
        FOR_EACH (utterance, *saying)
            if (is_in_scope(brief, utterance->attempt))
                *LIST_ADD(brief->arena, kept) = *utterance;
        if (kept.count)
            *LIST_ADD(brief->arena, ranked) = kept;
    }
    if (ranked.count)
        g_qsort_with_data(ranked.items, (int)ranked.count, sizeof(Saying), compare_sayings, NULL);
    return ranked;
}

/* Its first wording is quoted, since the others were measured against that one. */
static Cell quote_of(const Brief *brief, Saying saying, const char *repeats) {
    const ObservationEntry *first = saying.items[0].attempt;
    const ObservationSet *all = brief->view->results->report->attempts;
    Arena *arena = brief->arena;
    const char *surface =
        observation_set_subject_conditions(all, first->subject_conditions)->conditions.surface;
    const char *source = arena_printf(arena, "%s, %s", brief_engine(brief, surface),
                                      brief_day(brief, first->observed_at));
    Cell quote = {
        arena_printf(arena, TR("“%s”"), brief_clip(brief, saying.items[0].text, QUOTE_WORDS_MAX)),
        saying.count > 1 ? arena_printf(arena, "%s · %s", source, repeats) : source};
    if (brief->view->drilldowns)
        cell_link(&quote, source, drilldowns_add_answer(brief->view->drilldowns, first), arena);
    ObservationEntries attempts = {0};
    FOR_EACH (utterance, saying)
        *LIST_ADD(arena, attempts) = utterance->attempt;
    if (saying.count > 1)
        cell_link(&quote, repeats, brief_link_answers(brief, quote.text, attempts), arena);
    return quote;
}

/* The client's wrong claim that the most answers make. It is empty where there is none. */
static Saying commonest_wrong_claim(const Brief *brief) {
    const Results *results = brief->view->results;
    g_autoptr(Interner) texts = interner_new();
    Sayings claims = {0};
    FOR_EACH (claim, results->claims) {
        const SubjectConditions *key = observation_set_subject_conditions(
            results->report->attempts, claim->attempt->subject_conditions);
        if (!text_equal(key->subject_id, brief->standing->subject->subject_id) ||
            !is_in_scope(brief, claim->attempt))
            continue;
        const char *text = markdown_parse(claim->fact->claim, brief->arena).text;
        uint32_t number = interner_add(texts, text, NULL);
        Saying *same =
            number < claims.count ? &claims.items[number] : LIST_ADD(brief->arena, claims);
        if (!same->count || same->items[same->count - 1].attempt != claim->attempt)
            *LIST_ADD(brief->arena, *same) = (Utterance){claim->attempt, text};
    }
    Saying commonest = {0};
    FOR_EACH (claim, claims)
        commonest = claim->count > commonest.count ? *claim : commonest;
    return commonest;
}

static bool repeats_claim(const Brief *brief, Saying saying, Saying wrong) {
    const char *claim =
        wrong.count ? g_strchomp(arena_strdup(brief->arena, wrong.items[0].text)) : NULL;
    FOR_EACH (utterance, saying)
        if (claim && (strstr(utterance->text, claim) || strstr(claim, utterance->text)))
            return true;
    return false;
}

void brief_put_quotes(const Brief *brief) {
    if (brief->view->presentation.is_public)
        return;
    Arena *arena = brief->arena;
    Saying wrong = commonest_wrong_claim(brief);
    Sayings sayings = rank_sayings(brief);
    Cells quotes = {0};
    FOR_EACH (saying, sayings) {
        bool is_lone = saying->count == 1 && quotes.count;
        if (is_lone || quotes.count + (wrong.count > 0) >= brief->room.quotes)
            break;
        if (!repeats_claim(brief, *saying, wrong))
            *LIST_ADD(arena, quotes) = quote_of(
                brief, *saying,
                arena_strdup(arena, TR_COUNT(saying->count, "in similar words in %s answer",
                                             "in similar words in %s answers")));
    }
    if (wrong.count) {
        Cell quote = quote_of(brief, wrong,
                              arena_strdup(arena, TR_COUNT(wrong.count, "in %s checked answer",
                                                           "in %s checked answers")));
        quote.detail = TR("Checked, and wrong.");
        *LIST_ADD(arena, quotes) = quote;
    }
    if (quotes.count)
        page_subheading(brief->view->page, TR("What the engines say"));
    FOR_EACH (quote, quotes)
        page_quote(brief->view->page, *quote);
}
