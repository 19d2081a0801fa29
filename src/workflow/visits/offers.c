#include "workflow/visits/offers.h"

#include "base/fold.h"
#include "base/text.h"

enum { FROM_SEARCHES, FROM_BING, FROM_SEARCH_CONSOLE, OFFER_SOURCES };

static bool is_new_wording(GHashTable *wordings, const char *text) {
    return g_hash_table_add(wordings, fold_text(text));
}

/* The empty wording stands for a query of punctuation alone. */
static GHashTable *wordings_of(const Panel *panel) {
    GHashTable *wordings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    is_new_wording(wordings, "");
    FOR_EACH (prompt, panel->prompts)
        is_new_wording(wordings, prompt->text);
    return wordings;
}

static double weight_of(const ReportedRow *row) {
    return !isnan(row->citations) ? row->citations : figure_add(0, row->impressions);
}

static int compare_reported(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    const Offer *a = left, *b = right;
    int order = strcmp(b->import->to, a->import->to);
    return order ? order : ORDER(weight_of(b->row), weight_of(a->row));
}

static Offers offers_of_reports(TrafficImports imports, bool of_bing, Arena *arena) {
    Offers offers = {0};
    FOR_EACH (import, imports)
        if ((import->origin == ORIGIN_BING_AI) == of_bing)
            FOR_EACH (row, import->queries)
                *LIST_ADD(arena, offers) = (Offer){row->name, import, row};
    g_qsort_with_data(offers.items, (int)offers.count, sizeof(Offer), compare_reported, NULL);
    return offers;
}

static Offers offers_of_searches(const Searching *searching, Arena *arena) {
    Offers offers = {0};
    CountedList ranked = searching ? counter_rank(searching->queries, arena) : (CountedList){0};
    FOR_EACH (query, ranked)
        *LIST_ADD(arena, offers) =
            (Offer){(*query)->text, .answers = counted_answers(*query, arena)};
    return offers;
}

Offers offers_of(TrafficImports imports, const Searching *searching, const Panel *panel,
                 Arena *arena) {
    const Offers sources[OFFER_SOURCES] = {
        [FROM_SEARCHES] = offers_of_searches(searching, arena),
        [FROM_BING] = offers_of_reports(imports, true, arena),
        [FROM_SEARCH_CONSOLE] = offers_of_reports(imports, false, arena),
    };
    g_autoptr(GHashTable) wordings = wordings_of(panel);
    size_t longest = 0;
    for (size_t source = 0; source < OFFER_SOURCES; source++)
        longest = MAX(longest, sources[source].count);
    Offers offers = {0};
    for (size_t rank = 0; rank < longest; rank++)
        for (size_t source = 0; source < OFFER_SOURCES; source++)
            if (rank < sources[source].count &&
                is_new_wording(wordings, sources[source].items[rank].text))
                *LIST_ADD(arena, offers) = sources[source].items[rank];
    return offers;
}

TextList offers_not_asked(TextList texts, const Panel *panel, Arena *arena) {
    g_autoptr(GHashTable) wordings = wordings_of(panel);
    TextList fresh = {0};
    FOR_EACH (text, texts)
        if (is_new_wording(wordings, *text))
            *LIST_ADD(arena, fresh) = *text;
    return fresh;
}
