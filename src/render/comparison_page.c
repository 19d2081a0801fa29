/* What moved between two periods, for people to read. */
#include "base/text.h"
#include "render/cells.h"
#include "render/pages.h"
#include "render/topics.h"
#include "render/unmatched.h"

static void put_totals(View *view, const Comparison *comparison) {
    Arena *arena = view->arena;
    size_t pairs = 0;
    FOR_EACH (row, comparison->summary)
        pairs += row->paired_questions;
    Term figures[] = {
        {"Valid observations before", count_cell(comparison->totals[BEFORE].valid, arena).text},
        {"Valid observations after", count_cell(comparison->totals[AFTER].valid, arena).text},
        {"Pairs", count_cell(pairs, arena).text},
        {"Unmatched", count_cell(comparison->unmatched.count, arena).text},
    };
    page_figures(view->page, (Terms){figures, G_N_ELEMENTS(figures)});
}

static void put_opening(View *view, const Comparison *comparison) {
    view_open(view, "AI visibility comparison",
              arena_printf(view->arena, "Before: %s · after: %s (UTC)",
                           view_period_text(view, comparison->periods[BEFORE]),
                           view_period_text(view, comparison->periods[AFTER])));
    if (!comparison->summary.count)
        page_notice(view->page, "No change can be measured.",
                    "No question has a valid answer in both periods for the same subject under "
                    "the same conditions.");
    put_totals(view, comparison);
}

static void put_summary(View *view, const Comparison *comparison) {
    page_heading(view->page, "Summary");
    page_paragraph(
        view->page,
        "Each figure reads before → after, with the change in percentage points (pts) and the "
        "number of paired questions behind it. It describes what moved, not why. Paired questions "
        "all weigh the same, so a figure can differ from the one in that period's own report.");
    if (!view_select(view, view->summary, row_is_unbranded).count)
        page_paragraph(view->page, "Visibility is not measured: only identity controls pair.");
    topic_put_visibility(view, view->summary);
    unmatched_put_surfaces(view, comparison);
    page_aside(view->page,
               "A pair is one question with a valid answer in both periods, for the same subject, "
               "surface and conditions. Each question's sessions are averaged first. A row pools "
               "all cohorts, intents, languages and intended markets, and Recommended counts "
               "commercial questions only. Changes are worked out before rounding.");
    view_put_conditions(view);
}

static void put_attempts(View *view, const Comparison *comparison) {
    Table *table = table_new(view->page);
    table_add_column(table, "Period", COLUMN_TEXT);
    for (size_t i = 0; OUTCOME_TITLES[i]; i++)
        table_add_column(table, OUTCOME_TITLES[i], COLUMN_NUMBER);
    for (Side side = BEFORE; side < PERIODS; side++) {
        table_add_cell(table, (Cell){side == BEFORE ? "Before" : "After",
                                     view_period_text(view, comparison->periods[side])});
        add_outcome_cells(table, &comparison->totals[side], NULL, view->arena);
    }
    page_heading(view->page, "Attempts and failures");
    page_paragraph(view->page, "A failure says nothing about a subject, so it is counted here and "
                               "in no rate.");
    page_table(view->page, table);
}

static void put_comparison(View *view, const Comparison *comparison) {
    put_opening(view, comparison);
    if (comparison->summary.count)
        put_summary(view, comparison);
    else
        view_put_conditions(view);
    topic_put_controls(view);
    topic_put_overviews(view, METRIC_LIST(METRIC_OVERVIEW_TRIGGER));
    topic_put_rankings(view);
    unmatched_put_questions(view, comparison);
    put_attempts(view, comparison);
    method_put_definitions(view->page, view->shown);
    method_put_limits(view->page, comparison->limitations);
    topic_put_segments(view, "Each figure reads before → after, as in the summary.", NULL);
    view_close(view);
}

static View *whole_view(const Comparison *comparison, Medium medium, GString *out) {
    return view_of_comparison(comparison, (Extent){PAGE_ROWS_MAX, "comparison.json"}, medium, out);
}

void render_comparison_page(const Comparison *comparison, Medium medium, GString *out) {
    g_autoptr(View) view = whole_view(comparison, medium, out);
    put_comparison(view, comparison);
}

void render_comparison_part(const Comparison *comparison, const char *const answers[PERIODS],
                            GString *out) {
    g_autoptr(View) view = whole_view(comparison, MEDIUM_HTML, out);
    view->is_part = true;
    memcpy(view->answers, answers, sizeof view->answers);
    put_comparison(view, comparison);
}

void render_comparison_headline(const Comparison *comparison, Medium medium, GString *out) {
    g_autoptr(View) view = view_of_comparison(
        comparison, (Extent){HEADLINE_ROWS_MAX, "the full comparison"}, medium, out);
    put_opening(view, comparison);
    if (!comparison->summary.count)
        return;
    topic_put_headline(view, "Before → after, as means over paired questions of all cohorts, "
                             "intents, languages and markets. The changes describe what moved, "
                             "not why.");
    unmatched_put_surfaces(view, comparison);
}
