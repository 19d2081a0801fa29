#include "render/report/comparison_page.h"

#include "render/report/limitations.h"
#include "render/report/section_changes.h"
#include "render/report/section_headline.h"
#include "render/report/section_metrics.h"
#include "render/report/section_overall.h"
#include "render/report/section_unmatched.h"

static Terms totals_of(const Comparison *comparison, Arena *arena) {
    size_t pairs = 0;
    FOR_EACH (row, comparison->summary)
        pairs += row->paired_questions;
    Term figures[] = {
        {TR("Valid observations before"), count_cell(comparison->totals[BEFORE].valid, arena).text},
        {TR("Valid observations after"), count_cell(comparison->totals[AFTER].valid, arena).text},
        {TR("Pairs"), count_cell(pairs, arena).text},
        {TR("Unmatched"), count_cell(comparison->unmatched.count, arena).text},
    };
    Term *kept = ARENA_NEW(arena, Term, G_N_ELEMENTS(figures));
    return (Terms){memcpy(kept, figures, sizeof figures), G_N_ELEMENTS(figures)};
}

static void put_opening(View *view, const Comparison *comparison) {
    view_open(view, TR("AI visibility comparison"),
              arena_printf(view->arena, TR("Before: %s · after: %s (UTC)"),
                           view_period_text(view, comparison->periods[BEFORE]),
                           view_period_text(view, comparison->periods[AFTER])));
    const char *panels = limitation_of_panels(comparison, view->arena);
    if (panels)
        page_notice(view->page, TR("The list of questions changed."), panels);
    if (!comparison->summary.count)
        page_notice(view->page, TR("No change can be measured."),
                    TR("No question has a valid answer in both periods for the same brand under "
                       "the same conditions."));
    page_findings(view->page, headline_sentences(view));
}

static void put_attempts(View *view, const Comparison *comparison) {
    Table *table = table_new(view->page);
    table_add_column(table, TR("Period"), COLUMN_TEXT);
    figure_add_outcome_columns(table);
    for (Side side = BEFORE; side < PERIODS; side++) {
        table_add_cell(table, (Cell){side == BEFORE ? TR("Before") : TR("After"),
                                     view_period_text(view, comparison->periods[side])});
        figure_add_period_outcomes(view, table, &comparison->totals[side],
                                   comparison->attempts[side]);
    }
    page_subheading(view->page, TR("Attempts and failures"));
    page_paragraph(
        view->page, "%s %s",
        TR("A failure says nothing about a brand, so it is counted here and in no rate."),
        TR("An attempt counts once for each brand."));
    page_table(view->page, table);
}

void comparison_put_page(View *view) {
    const Comparison *comparison = view->results->comparison;
    put_opening(view, comparison);
    changes_put_chart(view);
    headline_put_notes(view);
    page_contents(view->page);
    page_heading(view->page, TR("Summary"));
    changes_put_summary(view);
    view_put_sources_unknown(view);
    view_put_conditions(view);
    overall_put_changes(view);
    changes_put_actions(view, true);
    page_heading(view->page, TR("Detail"));
    section_put_controls(view);
    section_put_overviews(view, METRIC_LIST(METRIC_OVERVIEW_TRIGGER));
    section_put_rankings(view);
    unmatched_put_questions(view);
    put_attempts(view, comparison);
    page_open_only(view->page, ON_SCREEN);
    page_terms(view->page, totals_of(comparison, view->arena));
    page_close_only(view->page);
    section_put_segments(view);
    method_put(view->page, view->shown, view->run_context.basis,
               limitations_of(comparison, view->arena));
    view_close(view);
}

void comparison_put_headline(View *view) {
    const Comparison *comparison = view->results->comparison;
    put_opening(view, comparison);
    page_figures(view->page, totals_of(comparison, view->arena));
    if (comparison->summary.count)
        section_put_headline(
            view, TR("Before → after, as means over paired questions of all topics, intents, "
                     "languages and markets. The changes describe what moved, not why."));
    unmatched_put_surfaces(view);
}
