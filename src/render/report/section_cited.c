#include "render/report/section_cited.h"

#include "render/report/day_words.h"

enum { OWN_LINES_MAX = 5, OTHER_LINES_MAX = 12, GAP_LINES_MAX = 20, QUERY_LINES_MAX = 15 };
enum { EACH_KIND_PRINTED = 4, GAPS_PRINTED = 8, QUERIES_PRINTED = 4 };

static const char *const OWNER_WORDS[] = {
    [OWNER_CLIENT] = TR_LATER("Own"),
    [OWNER_RIVAL] = TR_LATER("Rival"),
    [OWNER_THIRD_PARTY] = TR_LATER("Third party"),
    [OWNER_UNKNOWN] = TR_LATER("Unknown destination"),
};

/* With no client, no subject is called its own site or a rival. */
static const char *owner_text(const View *view, Owner owner) {
    return owner == OWNER_RIVAL && !view->results->client_id ? TR("Tracked brand")
                                                             : TR(OWNER_WORDS[owner]);
}

static Cell place_cell(const View *view, const Counted *counted) {
    const char *name = view_url(view, counted->key);
    /* Two pages may differ only in what a public edition leaves out. */
    Cell cell = {text_equal(name, counted->key) ? name : arena_printf(view->arena, "%s?…", name)};
    cell_link(&cell, cell.text, counted->text ? view_url(view, counted->text) : NULL, view->arena);
    return cell;
}

static void put_owners(View *view, const Citations *citations) {
    Table *table = table_new(view->page);
    table_add_column(table, TR("Kind of site"), COLUMN_PROSE);
    table_add_column(table, TR("Answers that cite it"), COLUMN_NUMBER);
    for (Owner owner = view->results->client_id ? OWNER_CLIENT : OWNER_RIVAL; owner < OWNERS;
         owner++) {
        const Counted *counted = counter_find(citations->owners, OWNER_NAMES[owner]);
        table_add_text(table, owner_text(view, owner));
        table_add_cell(table, figure_counted(view, counted ? counted : &(Counted){0},
                                             owner_text(view, owner), citations->answers));
    }
    page_paragraph(view->page, TR("An answer counts once for each site or page that it cites. The "
                                  "counts take in every engine, and leave out identity controls. A "
                                  "redirect that hides its destination is counted as unknown."));
    page_table(view->page, table);
}

static void put_ranking(View *view, const char *heading, const char *column,
                        const Counter *counter) {
    Table *table = table_new(view->page);
    table_add_column(table, TR("Kind of site"), COLUMN_GROUP);
    table_add_column(table, column, COLUMN_PROSE);
    table_add_column(table, TR("Answers that cite it"), COLUMN_NUMBER);
    size_t shown = 0;
    for (Owner owner = 0; owner < OWNER_UNKNOWN; owner++) {
        CountedList top =
            counter_top(counter, (int)owner,
                        owner == OWNER_THIRD_PARTY ? OTHER_LINES_MAX : OWN_LINES_MAX, view->arena);
        for (size_t i = 0; i < top.count; i++) {
            const Counted *counted = top.items[i];
            table_add_text(table, owner_text(view, owner));
            table_add_cell(table, place_cell(view, counted));
            table_add_cell(table, figure_counted(view, counted, counted->key,
                                                 view->results->citations->answers));
            shown++;
        }
    }
    if (shown)
        page_subheading(view->page, heading);
    view_put_list(view, table, counter_all(counter).count, shown, EACH_KIND_PRINTED);
}

static Cell named_cell(const View *view, const char *page) {
    FOR_EACH (gap, view->results->read_gaps)
        if (text_equal(gap->page, page))
            return (Cell){gap->names.count ? names_text(gap->names, view->arena)
                                           : TR("no tracked brand"),
                          day_words_with_year(gap->read_at, view->arena)};
    return quiet_cell(TR("not read"));
}

static void put_gaps(View *view, const Citations *citations) {
    CountedList ranked =
        counter_top(citations->gaps, OWNER_THIRD_PARTY, GAP_LINES_MAX, view->arena);
    if (!ranked.count)
        return;
    Table *table = table_new(view->page);
    table_add_column(table, TR("Page"), COLUMN_PROSE);
    table_add_column(table, TR("Brands that the page names"), COLUMN_TEXT);
    table_add_column(table, TR("Such answers that cite it"), COLUMN_NUMBER);
    for (size_t i = 0; i < ranked.count; i++) {
        table_add_cell(table, place_cell(view, ranked.items[i]));
        table_add_cell(table, named_cell(view, ranked.items[i]->key));
        table_add_cell(table, figure_counted(view, ranked.items[i], ranked.items[i]->key,
                                             citations->gap_answers));
    }
    page_subheading(view->page, TR("The gap list"));
    page_paragraph(
        view->page,
        TR("Third-party pages that are cited by answers in which a rival appears and %s does not. "
           "They are the first places to look at. The list rests on the answers. A site check "
           "reads the pages themselves."),
        view->client);
    view_put_list(view, table, counter_all(citations->gaps).count, GAP_LINES_MAX, GAPS_PRINTED);
}

static void put_surface_searches(View *view, const Searching *searching) {
    Table *table = table_new(view->page);
    table_add_column(table, TR("Engine"), COLUMN_TEXT);
    table_add_columns(table,
                      TITLES(TR("Answered without searching"), TR("Answers that do not say")),
                      COLUMN_NUMBER);
    for (size_t i = 0; i < MIN(searching->surfaces.count, view->rows_max); i++) {
        const SurfaceSearches *surface_searches = &searching->surfaces.items[i];
        const char *engine = row_labels_surface_name(view->labels, surface_searches->surface);
        Cell cell = rate_cell((Rate){(uint32_t)surface_searches->unsearched.count,
                                     (uint32_t)surface_searches->told.count},
                              NO_RANGE, view->arena);
        cell_link(&cell, cell.text,
                  figure_drilldown(view, (Drilldown){TR("Answered without searching"), engine,
                                                     surface_searches->unsearched}),
                  view->arena);
        if (!surface_searches->unsearched.count)
            cell_link(&cell, cell.text,
                      figure_drilldown(view, (Drilldown){TR("Answered after searching"), engine,
                                                         surface_searches->told}),
                      view->arena);
        table_add_text(table, engine);
        table_add_cell(table, cell);
        table_add_cell(table, figure_attempts(view, (Drilldown){TR("Answers that do not say"),
                                                                engine, surface_searches->untold}));
    }
    page_table(view->page, table);
}

static void put_searches(View *view, const Searching *searching) {
    size_t told = 0;
    FOR_EACH (surface_searches, searching->surfaces)
        told += surface_searches->told.count;
    CountedList ranked = counter_rank(searching->queries, view->arena);
    if (!told && !ranked.count)
        return;
    page_subheading(view->page, TR("What the engines searched for"));
    page_paragraph(view->page, TR("An engine that does not search answers from what its model "
                                  "already holds, which a change to a site does not reach."));
    put_surface_searches(view, searching);
    if (view->presentation.is_public)
        return;
    Table *table = table_new(view->page);
    table_add_column(table, TR("Search"), COLUMN_PROSE);
    table_add_column(table, TR("Answers"), COLUMN_NUMBER);
    for (size_t i = 0; i < MIN(ranked.count, QUERY_LINES_MAX); i++) {
        table_add_text(table, ranked.items[i]->text);
        table_add_cell(table, figure_counted(view, ranked.items[i], ranked.items[i]->text,
                                             MAX(told, ranked.items[0]->count)));
    }
    view_put_list(view, table, ranked.count, QUERY_LINES_MAX, QUERIES_PRINTED);
}

/* That no source is known explains every Cited that is not measured, and so it is printed. */
static void put_opening(View *view, const Citations *citations) {
    bool has_sources = counter_all(citations->owners).count > 0;
    bool is_empty = !has_sources && !citations->left_out;
    page_open_only(view->page, is_empty ? ON_SCREEN : ON_BOTH);
    page_heading(view->page, TR("Sources"));
    view_put_sources_unknown(view);
    if (has_sources)
        put_owners(view, citations);
    else if (citations->answers)
        page_paragraph(view->page, TR("No answer was recorded with a source."));
    page_close_only(view->page);
}

void cited_put(View *view) {
    const Citations *citations = view->results->citations;
    if (!citations || !(citations->answers + citations->left_out)) {
        view_put_sources_unknown(view);
        return;
    }
    put_opening(view, citations);
    put_ranking(view, TR("Most cited sites"), TR("Site"), citations->sites);
    put_ranking(view, TR("Most cited pages"), TR("Page"), citations->pages);
    put_gaps(view, citations);
    put_searches(view, view->results->searching);
}
