/* The figures of one period, for people to read. */
#include "base/text.h"
#include "render/cells.h"
#include "render/pages.h"
#include "render/topics.h"

/* The ids of a page take about this many bytes at most, shared evenly among its groups. */
enum { PAGE_ID_BYTES = 200000, GROUP_ID_BYTES_MIN = 100, GROUP_ID_BYTES_MAX = 1800 };

static void put_totals(View *view, Totals totals) {
    Arena *arena = view->arena;
    Term figures[] = {
        {"Valid observations", count_cell(totals.valid, arena).text},
        {"Failed attempts", count_cell(totals.errors + totals.unavailable, arena).text},
        {"Subjects", count_cell(labels_subject_count(view->labels), arena).text},
        {"Surfaces", count_cell(labels_surface_count(view->labels), arena).text},
    };
    page_figures(view->page, (Terms){figures, G_N_ELEMENTS(figures)});
}

static void put_opening(View *view, const Report *report) {
    bool measured = report->totals.valid > 0;
    view_open(view, "AI visibility report",
              measured ? arena_printf(view->arena, "Observed %s (UTC)",
                                      view_period_text(view, report->period))
                       : "Not measured");
    if (!measured)
        page_notice(view->page, "There is no measured baseline.",
                    "The journal holds no valid observation, so no rate can be given.");
    if (report->totals.attempts)
        put_totals(view, report->totals);
}

static void put_summary(View *view) {
    page_heading(view->page, "Summary");
    if (view_select(view, view->summary, row_is_unbranded).count)
        page_paragraph(
            view->page,
            "How often each subject appears in answers to questions that do not name it. "
            "Recommended counts commercial questions only, so it can exceed Mentioned. A row pools "
            "all cohorts, intents, languages, intended markets and days, but never different "
            "surfaces or conditions. Failed attempts enter no rate.");
    else
        page_paragraph(view->page,
                       "Visibility is not measured: only identity controls were asked.");
    topic_put_visibility(view, view->summary);
    view_put_conditions(view);
}

static bool has_further_sites(const Row *row) {
    return row_is_unbranded(row) && row_rate(row, METRIC_OWN_SITE_CITATION).of > 0;
}

static void put_own_sites(View *view) {
    Rows rows = view_select(view, view->summary, has_further_sites);
    if (!rows.count)
        return;
    page_heading(view->page, "Own sites");
    page_paragraph(view->page, "Cited counts a subject's main domain alone. These subjects have "
                               "further domains, which the second figure takes in.");
    view_put_table(view, rows, (Columns){METRIC_LIST(METRIC_CITATION, METRIC_OWN_SITE_CITATION)});
}

static bool has_fact_review(const Row *row) {
    return row_rate(row, METRIC_FACTS_REVIEWED).count > 0;
}

static size_t count_verdicts(const Row *row, Verdict verdict) {
    size_t count = 0;
    for (FactCategory category = 0; category < FACT_CATEGORIES; category++)
        count += row->measured->tally.facts.count[category][verdict];
    return count;
}

static void fill_verdicts(View *view, Table *table, const Row *row) {
    table_add_cell(table, linked_count_cell(count_verdicts(row, VERDICT_INCORRECT),
                                            view_link(view, row, AFTER), "verdict=incorrect",
                                            view->arena));
    table_add_cell(table, linked_count_cell(count_verdicts(row, VERDICT_UNVERIFIABLE),
                                            view_link(view, row, AFTER), "verdict=unverifiable",
                                            view->arena));
}

static void fill_categories(View *view, Table *table, const Row *row) {
    for (FactCategory category = 0; category < FACT_CATEGORIES; category++) {
        const uint32_t *verdicts = row->measured->tally.facts.count[category];
        uint32_t correct = verdicts[VERDICT_CORRECT];
        Cell cell =
            fraction_cell((Rate){correct, correct + verdicts[VERDICT_INCORRECT]}, view->arena);
        if (!cell.quiet)
            cell_link(&cell, cell.text, view_link(view, row, AFTER),
                      arena_printf(view->arena, "factCategory=%s", FACT_CATEGORY_NAMES[category]),
                      view->arena);
        if (verdicts[VERDICT_UNVERIFIABLE])
            cell.note = arena_printf(view->arena, "and %s unverifiable",
                                     NUMBER(verdicts[VERDICT_UNVERIFIABLE]));
        table_add_cell(table, cell);
    }
}

static void put_facts(View *view) {
    static const char *const VERDICT_TITLES[] = {"Incorrect", "Unverifiable", NULL};
    static const char *const CATEGORY_TITLES[] = {"Price", "Feature", "Category", "Limit", NULL};
    Rows rows = view_select(view, view->summary, has_fact_review);
    if (!rows.count)
        return;
    page_heading(view->page, "Fact checks");
    page_paragraph(view->page,
                   "What the answers claim about a subject, held against a dated reference.");
    view_put_table(view, rows,
                   (Columns){METRIC_LIST(METRIC_FACTS_REVIEWED, METRIC_FACT_ACCURACY),
                             text_list_from(VERDICT_TITLES), COLUMN_NUMBER, fill_verdicts, true});
    view_put_unreviewed(view, rows, view->summary);
    page_open_section(view->page, "Claims correct, by category");
    view_put_table(
        view, rows,
        (Columns){{0}, text_list_from(CATEGORY_TITLES), COLUMN_NUMBER, fill_categories, true});
    page_close_section(view->page);
}

static void put_missing_reviews(View *view) {
    bool ranked = view->shown[METRIC_RANKING_REVIEWED];
    bool checked = view->shown[METRIC_FACTS_REVIEWED];
    if (ranked && checked)
        return;
    page_heading(view->page, ranked    ? "Fact checks"
                             : checked ? "Rankings"
                                       : "Rankings and fact checks");
    page_paragraph(view->page, "Not measured: no eligible answer has had this review.");
}

static bool has_failures(const Row *row) {
    return row->measured->tally.valid < row->measured->tally.attempts;
}

static void fill_failures(View *view, Table *table, const Row *row) {
    add_outcome_cells(table, &row->measured->tally, view_link(view, row, AFTER), view->arena);
}

static void put_failures(View *view, Totals totals) {
    Rows rows = view_select(view, view->summary, has_failures);
    if (!rows.count)
        return;
    page_heading(view->page, "Failed attempts");
    page_paragraph(view->page,
                   "%s of %s gave no answer to review. A failure says nothing about a subject, so "
                   "it is counted here and in no rate.",
                   NUMBER(totals.attempts - totals.valid), COUNTED(totals.attempts, "attempt"));
    view_put_table(
        view, rows,
        (Columns){{0}, text_list_from(OUTCOME_TITLES), COLUMN_NUMBER, fill_failures, true});
}

static void fill_ids(View *view, Table *table, const Row *row) {
    size_t room = CLAMP(PAGE_ID_BYTES / view->groups.count, GROUP_ID_BYTES_MIN, GROUP_ID_BYTES_MAX);
    const Group *group = &row->measured->group;
    g_autoptr(GString) ids = g_string_new("");
    size_t listed = 0;
    for (; listed < group->attempts.count; listed++) {
        const Attempt *attempt = group->attempts.items[listed];
        if (listed && ids->len + strlen(attempt->id) > room)
            break;
        g_string_append_printf(ids, "%s%s", listed ? ", " : "", attempt->id);
        if (attempt->status != STATUS_VALID)
            g_string_append_printf(ids, " (%s)", STATUS_NAMES[attempt->status]);
    }
    Cell cell = {ids->str};
    if (listed < group->attempts.count)
        cell.note = arena_printf(view->arena, "and %s more in report.json",
                                 NUMBER(group->attempts.count - listed));
    table_add_cell(table, cell);
}

static void put_ids(View *view, Rows rows) {
    static const char *const TITLES[] = {"Observation ids", NULL};
    page_open_section(view->page, "The observations behind these rows");
    view_put_table(view, rows, (Columns){{0}, text_list_from(TITLES), COLUMN_TEXT, fill_ids, true});
    page_close_section(view->page);
}

static void put_report(View *view, const Report *report) {
    put_opening(view, report);
    if (report->totals.valid) {
        put_summary(view);
        put_own_sites(view);
        topic_put_controls(view);
        topic_put_overviews(view,
                            METRIC_LIST(METRIC_OVERVIEW_TRIGGER, METRIC_MENTION_GIVEN_OVERVIEW,
                                        METRIC_RECOMMENDATION_GIVEN_OVERVIEW,
                                        METRIC_CITATION_GIVEN_OVERVIEW));
        topic_put_rankings(view);
        put_facts(view);
        put_missing_reviews(view);
    }
    put_failures(view, report->totals);
    if (!report->totals.valid)
        view_put_conditions(view);
    method_put_definitions(view->page, view->shown);
    method_put_limits(view->page, (TextList){0});
    if (view->is_part)
        topic_put_segments(view, "Each count leads to its answers.", NULL);
    else
        topic_put_segments(
            view,
            "The ids lead to the records in the journal; report.json has all of them, "
            "and the figures for each day.",
            put_ids);
    view_close(view);
}

void render_report_page(const Report *report, Medium medium, GString *out) {
    g_autoptr(View) view =
        view_of_report(report, (Extent){PAGE_ROWS_MAX, "report.json"}, medium, out);
    put_report(view, report);
}

static View *part_of(const Report *report, Extent extent, const char *answers, GString *out) {
    View *view = view_of_report(report, extent, MEDIUM_HTML, out);
    view->is_part = true;
    view->answers[AFTER] = answers;
    return view;
}

void render_report_part(const Report *report, const char *answers, GString *out) {
    g_autoptr(View) view = part_of(report, (Extent){PAGE_ROWS_MAX, "report.json"}, answers, out);
    put_report(view, report);
}

void render_client_rates(const Report *report, const char *answers, GString *out) {
    g_autoptr(View) view = part_of(report, (Extent){HEADLINE_ROWS_MAX, "the report"}, answers, out);
    Rows own = view->summary;
    while (own.count && !view_leads_with(view, own.items[own.count - 1].key->setting))
        own.count--;
    topic_put_visibility(view, own.count ? own : view->summary);
}

void render_report_headline(const Report *report, Medium medium, GString *out) {
    g_autoptr(View) view =
        view_of_report(report, (Extent){HEADLINE_ROWS_MAX, "the full report"}, medium, out);
    put_opening(view, report);
    if (!report->totals.valid)
        return;
    topic_put_headline(view, "Each row pools all cohorts, intents, languages, markets and days. "
                             "Failures enter no rate.");
}
