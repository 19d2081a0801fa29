#include "render/report/report_page.h"

#include "render/report/limitations.h"
#include "render/report/section_changes.h"
#include "render/report/section_cited.h"
#include "render/report/section_estimates.h"
#include "render/report/section_facts.h"
#include "render/report/section_headline.h"
#include "render/report/section_metrics.h"
#include "render/report/section_rivals.h"
#include "render/report/trend_page.h"

static void put_totals(View *view) {
    const Results *results = view->results;
    Arena *arena = view->arena;
    Term figures[] = {
        results->answer_count ? (Term){TR("Answers"), count_cell(results->answer_count, arena).text}
                              : (Term){TR("Valid observations"),
                                       count_cell(results->report->totals.valid, arena).text},
        {TR("Failed attempts"),
         count_cell(answers_count_failures(results->report->attempts), arena).text},
        {TR("Subjects"), count_cell(view->subject_count, arena).text},
        {TR("Surfaces"), count_cell(view->surface_count, arena).text},
    };
    if (results->report->totals.attempts)
        page_figures(view->page, (Terms){figures, G_N_ELEMENTS(figures)});
}

static void put_unmeasured_subjects(View *view) {
    g_autoptr(Interner) measured = interner_new();
    FOR_EACH (row, view->summary)
        if (row->measured->tally.valid)
            interner_add(measured, row->key->subject_conditions->subject_id, NULL);
    const Roster *roster = view->run_context.roster;
    TextList names = {0};
    for (size_t i = 0; roster && i < roster->subjects.count; i++)
        if (interner_find(measured, roster->subjects.items[i].subject.id) == NOT_INTERNED)
            *LIST_ADD(view->arena, names) = roster->subjects.items[i].subject.name;
    if (names.count)
        page_notice(view->page,
                    arena_printf(view->arena, TR("Tracked, and not measured: %s."),
                                 names_text(names, view->arena)),
                    TR("Every rate here is about another subject."));
}

static bool put_opening(View *view) {
    const Report *report = view->results->report;
    bool measured = report->totals.valid > 0;
    view_open(view, TR("AI visibility report"),
              measured ? arena_printf(view->arena, TR("Observed %s (UTC)"),
                                      view_period_text(view, report->period))
                       : TR("Not measured"));
    if (!measured)
        page_notice(view->page, TR("There is no measured baseline."),
                    TR("The journal holds no valid observation, so no rate can be given."));
    else
        put_unmeasured_subjects(view);
    return measured;
}

static void put_summary(View *view) {
    page_heading(view->page, TR("Summary"));
    put_totals(view);
    if (view_select(view, view->summary, row_is_unbranded).count)
        page_paragraph(
            view->page,
            TR("How often each subject appears in answers to questions that do not name it. "
               "Recommended counts commercial questions only, so it can exceed Mentioned. A row "
               "pools all cohorts, intents, languages, intended markets and days, but never "
               "different surfaces or conditions. Failed attempts enter no rate."));
    else
        page_paragraph(view->page,
                       TR("Visibility is not measured: only identity controls were asked."));
    section_put_summary(view, view->summary);
    view_put_conditions(view);
    estimates_put(view);
}

static void put_changes(View *view) {
    const Results *results = view->results;
    if (!results->comparison && !results->uncompared && !results->action_movements.count &&
        !results->trend)
        return;
    page_heading(view->page, TR("What moved?"));
    if (results->uncompared)
        changes_put_why_none(view);
    if (results->comparison) {
        page_subheading(view->page,
                        arena_printf(view->arena, TR("Since the cycle before (%s)"),
                                     view_period_text(view, results->comparison->periods[BEFORE])));
        changes_put_chart(view);
        changes_put_summary(view);
    }
    changes_put_actions(view);
    if (results->trend) {
        page_subheading(view->page, TR("Trend"));
        trend_put(view);
    }
}

static bool has_further_sites(const Row *row) {
    return row_is_unbranded(row) && row_rate(row, METRIC_OWN_SITE_CITATION).of > 0;
}

static void put_own_sites(View *view) {
    Rows rows = view_select(view, view->summary, has_further_sites);
    if (!rows.count)
        return;
    page_subheading(view->page, TR("Own sites"));
    page_paragraph(view->page, TR("Cited counts a subject's main domain alone. These subjects have "
                                  "further domains, which the second figure takes in."));
    figure_put_table(view, rows, (Columns){METRIC_LIST(METRIC_CITATION, METRIC_OWN_SITE_CITATION)});
}

static bool has_failures(const Row *row) {
    return row->measured->tally.valid < row->measured->tally.attempts;
}

static void fill_failures(View *view, Table *table, const Row *row) {
    figure_add_outcomes(view, table, &row->measured->tally, &row->measured->group);
}

void report_put_failures(View *view) {
    Rows rows = view_select(view, view->summary, has_failures);
    Columns columns = {{0}, figure_add_outcome_columns, fill_failures, true};
    if (!rows.count)
        return;
    page_subheading(view->page, TR("Failed attempts"));
    page_paragraph(
        view->page,
        TR("A failure says nothing about a subject, so it is counted here and in no rate."));
    figure_put_table(view, view_own(view, rows), columns);
    if (!view_others(view, rows).count)
        return;
    page_open_section(view->page, TR("The same for each rival"));
    figure_put_table(view, view_others(view, rows), columns);
    page_close_section(view->page);
}

static void put_detail(View *view) {
    page_heading(view->page, TR("Detail"));
    put_own_sites(view);
    section_put_controls(view);
    section_put_overviews(view, METRIC_LIST(METRIC_OVERVIEW_TRIGGER, METRIC_MENTION_GIVEN_OVERVIEW,
                                            METRIC_RECOMMENDATION_GIVEN_OVERVIEW,
                                            METRIC_CITATION_GIVEN_OVERVIEW));
    section_put_rankings(view);
    facts_put(view);
}

void report_put_page(View *view) {
    const Comparison *comparison = view->results->comparison;
    bool measured = put_opening(view);
    if (measured) {
        page_findings(view->page, headline_sentences(view));
        headline_put_chart(view);
    }
    headline_put_notes(view);
    page_contents(view->page);
    if (measured) {
        put_summary(view);
        rivals_put(view);
        cited_put(view);
        put_changes(view);
        put_detail(view);
    } else if (view->summary.count) {
        page_heading(view->page, TR("Detail"));
        put_totals(view);
        view_put_conditions(view);
    }
    report_put_failures(view);
    section_put_segments(view);
    method_put(view->page, view->shown, view->run_context.basis,
               comparison ? limitations_of(comparison, view->arena) : (TextList){0});
    view_close(view);
}

void report_put_headline(View *view) {
    bool measured = put_opening(view);
    put_totals(view);
    if (!measured)
        return;
    page_findings(view->page, headline_sentences(view));
    section_put_headline(view,
                         TR("Each row pools all cohorts, intents, languages, markets and days. "
                            "Failures enter no rate."));
}
