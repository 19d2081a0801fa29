#include "render/report/report_page.h"

#include "render/report/limitations.h"
#include "render/report/section_changes.h"
#include "render/report/section_cited.h"
#include "render/report/section_estimates.h"
#include "render/report/section_facts.h"
#include "render/report/section_metrics.h"
#include "render/report/section_order.h"
#include "render/report/section_overall.h"
#include "render/report/section_rivals.h"
#include "render/report/section_tone.h"
#include "render/report/trend_page.h"

static void put_totals(View *view) {
    const Results *results = view->results;
    size_t failures = answers_count_failures(results->report->attempts);
    TextList parts = {0};
    if (results->answer_count)
        *LIST_ADD(view->arena, parts) =
            arena_strdup(view->arena, TR_COUNT(results->answer_count, "%s answer is counted.",
                                               "%s answers are counted."));
    if (failures)
        *LIST_ADD(view->arena, parts) =
            arena_strdup(view->arena, TR_COUNT(failures, "%s attempt failed, and enters no rate.",
                                               "%s attempts failed, and enter no rate."));
    if (parts.count)
        page_paragraph(view->page, "%s", arena_take(view->arena, text_list_join(parts, " ")));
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
                    TR("Every rate here is about another brand."));
}

static void put_summary(View *view) {
    page_heading(view->page, TR("Summary"));
    put_totals(view);
    if (view_select(view, view->summary, row_is_unbranded).count)
        page_paragraph(
            view->page,
            TR("How often each brand appears in answers to questions that do not name it. "
               "Recommended counts commercial questions only, so it can exceed Mentioned. A row "
               "pools all topics, intents, languages, intended markets and days, but never "
               "different engines or conditions."));
    else
        page_paragraph(view->page,
                       TR("Visibility is not measured: only identity controls were asked."));
    section_put_summary(view, view->summary);
    view_put_conditions(view);
    overall_put_rates(view);
    if (!view->results->sample_check)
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
    view->rest_place = IN_COMPARISON;
    if (results->comparison) {
        page_subheading(view->page,
                        arena_printf(view->arena, TR("Since the cycle before (%s)"),
                                     view_period_text(view, results->comparison->periods[BEFORE])));
        page_open_only(view->page, ON_SCREEN);
        changes_put_chart(view);
        page_close_only(view->page);
        changes_put_summary(view);
        overall_put_changes(view);
    }
    changes_put_actions(view, false);
    view->rest_place = IN_TREND;
    if (results->trend) {
        page_subheading(view->page, TR("Trend"));
        page_open_box(view->page, "no-ranges");
        trend_put(view);
        page_close_box(view->page);
    }
    view->rest_place = IN_REPORT;
}

static bool has_further_sites(const Row *row) {
    return row_is_unbranded(row) && row_rate(row, METRIC_OWN_SITE_CITATION).of > 0;
}

static void put_own_sites(View *view) {
    Rows rows = view_select(view, view->summary, has_further_sites);
    if (!rows.count)
        return;
    page_subheading(view->page, TR("Own sites"));
    page_paragraph(view->page, TR("Cited counts a brand's main domain alone. These brands have "
                                  "further domains, which the second figure takes in."));
    section_put_folded(view, rows,
                       (Columns){METRIC_LIST(METRIC_CITATION, METRIC_OWN_SITE_CITATION)});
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
        TR("A failure says nothing about a brand, so it is counted here and in no rate."));
    section_put_folded(view, rows, columns);
}

static void put_detail(View *view) {
    section_put_detail_heading(view);
    page_open_box(view->page, "no-ranges");
    put_own_sites(view);
    section_put_controls(view);
    section_put_overviews(view, METRIC_LIST(METRIC_OVERVIEW_TRIGGER, METRIC_MENTION_GIVEN_OVERVIEW,
                                            METRIC_RECOMMENDATION_GIVEN_OVERVIEW,
                                            METRIC_CITATION_GIVEN_OVERVIEW));
    section_put_rankings(view);
    order_put(view);
    tone_put(view);
    facts_put(view);
    page_close_box(view->page);
}

void report_put_page(View *view) {
    const Comparison *comparison = view->results->comparison;
    bool measured = view->results->report->totals.valid > 0;
    page_contents(view->page);
    page_open_box(view->page, "evidence");
    if (measured) {
        put_unmeasured_subjects(view);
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
    page_open_only(view->page, ON_SCREEN);
    if (view->results->sample_check)
        estimates_put(view);
    page_close_only(view->page);
    page_close_box(view->page);
    view_close(view);
}

void report_put_headline(View *view) {
    if (!view->results->report->totals.valid)
        return;
    put_unmeasured_subjects(view);
    section_put_headline(view, TR("Each row pools all topics, intents, languages, markets and "
                                  "days. Failures enter no rate."));
}
