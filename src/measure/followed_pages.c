#include "measure/followed_pages.h"

#include "base/text.h"

typedef struct {
    FollowedPages *followed;
    const Citations *citations;
    GHashTable *positions; /* of each name, from 1; or 0 for another's page */
    Arena *arena;
} Following;

/* NULL for a page of another site. */
static FollowedPage *page_named(Following *following, const char *name) {
    FollowedPages *followed = following->followed;
    Arena *arena = following->arena;
    void *position = NULL;
    if (!g_hash_table_lookup_extended(following->positions, name, NULL, &position)) {
        Source source = source_named(following->citations, SOURCE_PAGE, name, (Scope){0}, arena);
        if (source.owner == OWNER_CLIENT) {
            *LIST_ADD(arena, followed->pages) = (FollowedPage){
                name, source.url ? source.url : arena_printf(arena, "https://%s", name),
                .answers = counted_answers(counter_find(following->citations->pages, name), arena),
                .sums = ARENA_NEW(arena, const TrafficSum *, followed->columns.count)};
            position = GSIZE_TO_POINTER(followed->pages.count);
        }
        followed->foreign += !position;
        g_hash_table_insert(following->positions, (void *)name, position);
    }
    return position ? &followed->pages.items[GPOINTER_TO_SIZE(position) - 1] : NULL;
}

static void add_columns(FollowedPages *followed, TrafficView view, Arena *arena) {
    TrafficSeriesList list = traffic_series(followed->imports, view, arena);
    FOR_EACH (series, list)
        *LIST_ADD(arena, followed->columns) = (FollowedColumn){view, *series};
}

/* Crawlers also ask for the files that are written for them. */
static bool is_for_people(const char *name) {
    return name && !g_str_has_suffix(name, "/robots.txt") && !g_str_has_suffix(name, ".xml");
}

static void fill_column(Following *following, size_t position) {
    FollowedColumn *column = &following->followed->columns.items[position];
    TrafficSums sums = traffic_sums(
        column->series.parts, (TrafficQuery){column->view, BY_PAGE, following->followed->domain},
        following->arena);
    column->figure = column->view == VIEW_CRAWLS     ? FIGURE_REQUESTS
                     : column->view == VIEW_LANDINGS ? FIGURE_SESSIONS
                                                     : FIGURE_IMPRESSIONS;
    for (TrafficFigure figure = TRAFFIC_FIGURES; figure--;)
        if (traffic_sums_have(sums, figure))
            column->figure = figure;
    FOR_EACH (sum, sums) {
        FollowedPage *page = is_for_people(sum->page) ? page_named(following, sum->page) : NULL;
        if (page)
            page->sums[position] = sum;
    }
}

static double size_of(const TrafficSum *sum) {
    return sum ? figure_add(0, traffic_sum_size(sum)) : -1;
}

static int compare_pages(const void *left, const void *right, void *context) {
    const FollowedPage *a = left, *b = right;
    const FollowedPages *followed = context;
    int order = ORDER(b->answers.count, a->answers.count);
    for (size_t i = followed->columns.count; !order && i--;)
        order = ORDER(size_of(b->sums[i]), size_of(a->sums[i]));
    return order ? order : strcmp(a->name, b->name);
}

FollowedPages followed_pages_of(const Results *results, TrafficImports imports, const char *domain,
                                Arena *arena) {
    const Citations *citations = results->citations;
    FollowedPages followed = {imports, domain, results->report->period, citations->sourced.count};
    add_columns(&followed, VIEW_CRAWLS, arena);
    add_columns(&followed, VIEW_REPORT_PAGES, arena);
    add_columns(&followed, VIEW_LANDINGS, arena);

    g_autoptr(GHashTable) positions = g_hash_table_new(g_str_hash, g_str_equal);
    Following following = {&followed, citations, positions, arena};
    const char *home = traffic_page_key("/", domain, arena);
    if (home)
        page_named(&following, home);
    CountedList cited = counter_rank_kind(citations->pages, OWNER_CLIENT, arena);
    FOR_EACH (page, cited)
        page_named(&following, (*page)->key);
    for (size_t i = 0; i < followed.columns.count; i++)
        fill_column(&following, i);
    g_qsort_with_data(followed.pages.items, (int)followed.pages.count, sizeof(FollowedPage),
                      compare_pages, &followed);
    return followed;
}

TextList followed_page_crawlers(const FollowedPage *page, bool allowed, Arena *arena) {
    TextList tokens = {0};
    FOR_EACH (ruling, page->rulings)
        if (ruling->is_allowed == allowed)
            *LIST_ADD(arena, tokens) = ruling->crawler->token;
    if (!tokens.count)
        LIST_SET_EMPTY(arena, tokens);
    return tokens;
}
