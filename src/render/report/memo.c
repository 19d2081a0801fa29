/* A draft of the monthly decision memo. What was measured is filled in. Decisions and business
 * outcomes are a person's, and stay as blank as they are in the template. */
#include "render/report/memo.h"

#include "base/embedded.h"
#include "render/brief/brief.h"
#include "render/report/limitations.h"
#include "render/report/memo_traffic.h"
#include "render/report/report_page.h"
#include "render/report/section_changes.h"
#include "render/report/section_estimates.h"
#include "render/report/section_facts.h"
#include "render/report/section_metrics.h"
#include "render/report/section_overall.h"

/* scripts/translations.sh takes the template from here on as one text to translate. */
#define FIRST_BLANK_SECTION "## 6."

static void put_period(View *view) {
    const Report *report = view->results->report;
    Term terms[] = {
        {TR("Period"),
         report->period.first ? view_period_text(view, report->period) : unmeasured_cell().text},
        {TR("Brand"), view->client ? view->client : ""},
        {TR("Questions"), count_cell(view->panel->prompts.count, view->arena).text},
        {TR("Author and date"), ""},
    };
    page_heading(view->page, TR("1. Period and questions"));
    page_terms(view->page, (Terms){terms, G_N_ELEMENTS(terms)});
}

static void put_measured(View *view) {
    page_heading(view->page, TR("2. What was measured"));
    if (!view->results->report->totals.valid) {
        page_paragraph(view->page,
                       TR("The journal holds no valid answer, so no rate can be given."));
        return;
    }
    brief_put_summary(view);
    section_put_summary(view, view->summary);
    view_put_sources_unknown(view);
    view_put_conditions(view);
    /* The brief's summary has given the client's. */
    if (!view->client)
        overall_put_rates(view);
    if (!view->results->sample_check)
        estimates_put(view);
    section_put_controls(view);
    section_put_overviews(view, METRIC_LIST(METRIC_OVERVIEW_TRIGGER));
    section_put_rankings(view);
    facts_put(view);
}

static void put_gaps(View *view) {
    const ObservationSet *attempts = view->results->report->attempts;
    bool *answered = ARENA_NEW(view->arena, bool, view->panel->prompts.count);
    for (size_t i = 0; i < observation_set_count(attempts); i++)
        answered[observation_set_get(attempts, i)->prompt] |=
            observation_set_get(attempts, i)->status == STATUS_VALID;
    TextList missing = {0};
    FOR_EACH (prompt, view->panel->prompts)
        if (!answered[prompt - view->panel->prompts.items])
            *LIST_ADD(view->arena, missing) = arena_printf(view->arena, TR("“%s”"), prompt->text);
    Term terms[] = {
        {TR("Failed attempts"), count_cell(answers_count_failures(attempts), view->arena).text},
        {TR("Questions with no valid answer"),
         missing.count ? names_text(missing, view->arena) : "0"},
        {TR("Answers that await review"), count_cell(view->run_context.pending, view->arena).text},
    };
    page_heading(view->page, TR("3. Failures and gaps"));
    page_terms(view->page, (Terms){terms, G_N_ELEMENTS(terms)});
    report_put_failures(view);
}

static void put_comparison(View *view) {
    const Comparison *comparison = view->results->comparison;
    page_heading(view->page, TR("4. Comparison and its limits"));
    if (!comparison) {
        changes_put_why_none(view);
        return;
    }
    page_paragraph(view->page, TR("Before: %s · after: %s (UTC)"),
                   view_period_text(view, comparison->periods[BEFORE]),
                   view_period_text(view, comparison->periods[AFTER]));
    view->rest_place = IN_COMPARISON;
    changes_put_summary(view);
    view->rest_place = IN_REPORT;
    page_subheading(view->page, TR("Limits of the method"));
    page_list(view->page, limitations_of(comparison, view->arena));
    page_terms(
        view->page,
        (Terms){
            &(Term){TR("What else changed (season, press coverage, competitors, other site edits)"),
                    ""},
            1});
}

static void put_actions(View *view) {
    Table *table = table_new(view->page);
    table_add_columns(
        table, TITLES(TR("Open action"), TR("Change"), TR("Status"), TR("Outcome and reason")),
        COLUMN_TEXT);
    FOR_EACH (action_movement, view->results->action_movements) {
        const Action *action = action_movement->action;
        if (action->status == ACTION_CLOSED)
            continue;
        table_add_text(table, action_movement->ref);
        table_add_cell(table, (Cell){action->proposed_change, view_url(view, action->url)});
        table_add_text(table, changes_status_text(action, view->arena));
        table_add_text(table, NULL);
    }
    page_heading(view->page, TR("5. Actions and decisions"));
    page_table(view->page, table);
    changes_put_actions(view, true);
    page_terms(
        view->page,
        (Terms){&(Term){TR("Site edits made with no baseline (these are not actions)"), ""}, 1});
}

static const char *skip_until(const char *at, const char *end) {
    const char *found = strstr(at, end);
    return found ? found : at + strlen(at);
}

/* Appends the template from `at` to the first `end` after it, and gives that place. */
static const char *copy_until(const View *view, const char *at, const char *end) {
    const char *found = skip_until(at, end);
    g_string_append_len(view->out, at, found - at);
    return found;
}

/* The engines' reports replace their blank table. The visits only follow the ledger's. */
static void put_blank_sections(View *view, TrafficImports traffic) {
    const char *at =
        TR(strstr(embedded_text("templates/monthly-decision-memo.md"), FIRST_BLANK_SECTION));
    g_string_append_c(view->out, '\n');
    at = copy_until(view, at, "\n|");
    if (memo_traffic_put_reports(view, traffic))
        at = skip_until(at, "\n## 7.");
    at = copy_until(view, at, "\n## 8.");
    memo_traffic_put_visits(view, traffic);
    g_string_append(view->out, at);
}

void render_memo(const Results *results, TrafficImports traffic, Presentation presentation,
                 GString *out) {
    g_autoptr(View) view = view_new(results, presentation, MEDIUM_MARKDOWN, out);
    page_keep_to_paper(view->page);
    view_open(view, TR("Monthly decision memo"),
              TR("Draft: the figures are measured, and the decisions are yours"));
    put_period(view);
    put_measured(view);
    put_gaps(view);
    put_comparison(view);
    put_actions(view);
    put_blank_sections(view, memo_traffic_choose(view, traffic));
    view_close(view);
}
