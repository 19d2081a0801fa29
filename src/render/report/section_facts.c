#include "render/report/section_facts.h"

#include "base/markup/visible_line.h"
#include "base/url.h"
#include "render/report/section_metrics.h"

enum { CLAIMS_PRINTED = 6 };

static const char *const CATEGORY_WORDS[] = {
    [FACT_PRICE] = TR_LATER("Price"),
    [FACT_FEATURE] = TR_LATER("Feature"),
    [FACT_CATEGORY] = TR_LATER("Category"),
    [FACT_LIMIT] = TR_LATER("Limit"),
};

static bool has_fact_review(const Row *row) {
    return row_rate(row, METRIC_FACTS_REVIEWED).count > 0;
}

static void add_verdict_columns(Table *table) {
    table_add_columns(table, TITLES(TR("Incorrect"), TR("Unverifiable")), COLUMN_NUMBER);
}

static void fill_verdicts(View *view, Table *table, const Row *row) {
    for (Verdict verdict = VERDICT_INCORRECT; verdict < VERDICTS; verdict++) {
        size_t count = 0;
        for (FactCategory category = 0; category < FACT_CATEGORIES; category++)
            count += row->measured->tally.facts.count[category][verdict];
        table_add_cell(
            table,
            figure_count(view, count, &row->measured->group, (Subset){SUBSET_VERDICT, verdict},
                         verdict == VERDICT_INCORRECT ? TR("Incorrect") : TR("Unverifiable")));
    }
}

static void add_category_columns(Table *table) {
    for (FactCategory category = 0; category < FACT_CATEGORIES; category++)
        table_add_column(table, TR(CATEGORY_WORDS[category]), COLUMN_NUMBER);
}

static void fill_categories(View *view, Table *table, const Row *row) {
    for (FactCategory category = 0; category < FACT_CATEGORIES; category++) {
        const uint32_t *verdicts = row->measured->tally.facts.count[category];
        uint32_t correct = verdicts[VERDICT_CORRECT];
        Cell cell =
            fraction_cell((Rate){correct, correct + verdicts[VERDICT_INCORRECT]}, view->arena);
        if (!cell.quiet)
            cell_link(&cell, cell.text,
                      figure_link(view, &row->measured->group, (Subset){SUBSET_CATEGORY, category},
                                  TR(CATEGORY_WORDS[category])),
                      view->arena);
        if (verdicts[VERDICT_UNVERIFIABLE])
            cell.note = arena_printf(view->arena, TR("unverifiable: %s"),
                                     NUMBER(verdicts[VERDICT_UNVERIFIABLE]));
        table_add_cell(table, cell);
    }
}

static Cell reference_cell(const View *view, const FactCheck *fact) {
    TextList urls = {0};
    FOR_EACH (url, fact->reference_urls)
        if (url_parse_web(*url, NULL) || !view->presentation.is_public)
            *LIST_ADD(view->arena, urls) = view_url(view, *url);
    Cell cell = {arena_take(view->arena, text_list_join(urls, " ")),
                 arena_printf(view->arena, TR("%s; checked on %s"),
                              fact->reference_version ? fact->reference_version : TR("no version"),
                              DAY_TEXT(time_day(fact->checked_at.at)))};
    FOR_EACH (url, urls)
        cell_link(&cell, *url, url_parse_web(*url, NULL) ? *url : NULL, view->arena);
    return cell;
}

static void add_claim(View *view, Table *table, const WrongClaim *claim) {
    const ObservationSet *attempts = view->results->report->attempts;
    const SubjectConditions *subject_conditions =
        observation_set_subject_conditions(attempts, claim->attempt->subject_conditions);
    const char *category = TR(CATEGORY_WORDS[claim->fact->category]);
    Cell where = {view_surface_text(view, subject_conditions),
                  arena_strdup(view->arena, DAY_TEXT(time_day(claim->attempt->observed_at)))};
    cell_link(&where, where.note,
              view->drilldowns ? drilldowns_add_answer(view->drilldowns, claim->attempt) : NULL,
              view->arena);
    table_add_cell(table, row_labels_subject(view->labels, subject_conditions));
    table_add_cell(
        table, view->presentation.is_public
                   ? (Cell){category}
                   : (Cell){arena_printf(view->arena, TR("“%s”"),
                                         markdown_visible_line(claim->fact->claim, view->arena)),
                            category});
    table_add_cell(table, where);
    table_add_cell(table, reference_cell(view, claim->fact));
}

static bool is_about_client(const View *view, const WrongClaim *claim) {
    const ObservationSet *attempts = view->results->report->attempts;
    return view_leads_with(
        view, observation_set_subject_conditions(attempts, claim->attempt->subject_conditions));
}

static void put_claims(View *view, size_t first, size_t end) {
    Table *table = table_new(view->page);
    table_add_column(table, TR("Brand"), COLUMN_GROUP);
    table_add_columns(table, TITLES(TR("Claim"), TR("Answer"), TR("Reference")), COLUMN_TEXT);
    for (size_t i = first; i < end; i++)
        add_claim(view, table, &view->results->claims.items[i]);
    table_limit_on_paper(table, CLAIMS_PRINTED);
    page_table(view->page, table);
}

/* Paper has those about the client, and a screen those about its rivals too. */
static void put_wrong_claims(View *view) {
    const Results *results = view->results;
    if (!results->claim_count)
        return;
    size_t own = view->client ? 0 : results->claims.count;
    while (own < results->claims.count && is_about_client(view, &results->claims.items[own]))
        own++;
    if (own) {
        page_subheading(view->page, TR("Incorrect claims"));
        put_claims(view, 0, own);
    }
    page_open_only(view->page, ON_SCREEN);
    if (!own)
        page_subheading(view->page, TR("Incorrect claims"));
    put_claims(view, own, results->claims.count);
    view_put_rest_in(view, IN_EXPORT, results->claim_count, results->claims.count);
    page_close_only(view->page);
}

void facts_put(View *view) {
    Rows rows = view_select(view, view->summary, has_fact_review);
    if (!rows.count) {
        section_put_unmeasured(view, TR("Fact checks"));
        return;
    }
    page_subheading(view->page, TR("Fact checks"));
    page_paragraph(view->page,
                   TR("What the answers claim about a brand, held against a dated reference."));
    section_put_folded(view, rows,
                       (Columns){METRIC_LIST(METRIC_FACTS_REVIEWED, METRIC_FACT_ACCURACY),
                                 add_verdict_columns, fill_verdicts, true});
    section_put_unreviewed(view, rows, view->summary);
    page_open_section(view->page, TR("Claims correct, by category"));
    figure_put_table(view, rows, (Columns){{0}, add_category_columns, fill_categories, true});
    page_close_section(view->page);
    put_wrong_claims(view);
}
