/* Where the answers come from: the most cited sites, and the client's own. */
#include "render/brief/parts.h"

enum { SITE_WORDS_MAX = 5 };

/* The scope's answers whose sources are known, on any engine. */
static uint32_t count_sourced(const Brief *brief) {
    const ObservationSet *attempts = brief->view->results->report->attempts;
    g_autoptr(Arena) scratch = arena_new();
    Answers answers = answers_of(attempts, scratch);
    uint32_t count = 0;
    FOR_EACH (answer, answers.all)
        count += attempt_rate(answer->items[0], METRIC_CITATION).of &&
                 scope_has_attempt(brief->scope, attempts, answer->items[0]);
    return count;
}

static void add_site(const Brief *brief, Table *table, const Counted *site, uint32_t answers) {
    bool is_own = site->kind == OWNER_CLIENT;
    bool is_rival = site->kind == OWNER_RIVAL && !brief->standing->stands_in;
    Rate rate = {site->count, answers};
    Cell count = {fraction_text(rate, brief->arena), .is_strong = is_own, .is_muted = !is_own,
                  .bar_count = 1, .bars = {rate_value(rate)}};
    cell_link(&count, NUMBER(site->count),
              brief_link_answers(brief, site->key, counted_answers(site, brief->arena)),
              brief->arena);
    table_add_cell(table, (Cell){brief_clip(brief, site->key, SITE_WORDS_MAX),
                                 is_rival ? TR("rival") : NULL, .is_strong = is_own});
    table_add_cell(table, count);
}

void brief_put_sites(const Brief *brief) {
    const Citations *citations = brief->view->results->citations;
    CountedList sites =
        citations && brief->room.sites ? brief_rank(brief, citations->sites) : (CountedList){0};
    if (!sites.count)
        return;
    size_t own = 0, rows = MIN(sites.count, brief->room.sites);
    while (own < sites.count && sites.items[own]->kind != OWNER_CLIENT)
        own++;
    if (own >= rows && own < sites.count)
        sites.items[rows - 1] = sites.items[own];
    Table *table = table_new(brief->view->page);
    table_add_column(table, TR("Site"), COLUMN_TEXT);
    table_add_column(table, TR("Answers that cite it"), COLUMN_NUMBER);
    uint32_t answers = count_sourced(brief);
    for (size_t row = 0; row < rows; row++)
        add_site(brief, table, sites.items[row], answers);
    page_subheading(brief->view->page, TR("Where the answers come from"));
    page_table(brief->view->page, table);
}
