#include "render/brief/brief.h"
#include "render/report/comparison_page.h"
#include "render/report/report_page.h"
#include "render/report/section_changes.h"
#include "render/report/section_headline.h"
#include "render/report/section_metrics.h"
#include "render/report/trend_page.h"

void presentation_add_agency(Presentation *presentation, const Agency *agency) {
    presentation->agency = agency->name;
    presentation->colour = agency->colour;
    if (!presentation->logo)
        presentation->logo = agency->logo;
}

static void put_report(View *view, bool whole) {
    (whole ? brief_put : brief_put_opening)(view);
    if (whole)
        headline_put_notes(view);
    if (!view->presentation.is_brief)
        (whole ? report_put_page : report_put_headline)(view);
    else if (whole)
        view_close(view);
}

void render_brief(const Results *results, Presentation presentation, Medium medium, GString *out) {
    presentation.is_brief = true;
    render_page(results, presentation, medium, out);
}

void render_page(const Results *results, Presentation presentation, Medium medium, GString *out) {
    g_autoptr(View) view = view_new(results, presentation, medium, out);
    bool whole = medium == MEDIUM_HTML || medium == MEDIUM_MARKDOWN;
    if (results->report)
        put_report(view, whole);
    else if (results->comparison)
        (whole ? comparison_put_page : comparison_put_headline)(view);
    else
        (whole ? trend_put_page : trend_put_headline)(view);
}

void render_client_rates(const Report *report, const char *run, GString *out) {
    const Roster *roster = observation_set_run_context(report->attempts)->roster;
    Results results = {roster_client_id(roster), report,
                       .records = {&(Records){report->attempts, .address = run}, 1}};
    g_autoptr(View) view = view_new(&results, (Presentation){.is_part = true}, MEDIUM_HTML, out);
    view->rows_max = HEADLINE_ROWS_MAX;
    view->rest = "the report";
    section_put_visibility(view, view_own(view, view->summary));
    view_close(view);
}

void render_action_figures(const Results *results, const ActionMovement *movement, GString *out) {
    g_autoptr(View) view = view_new(results, (Presentation){.is_part = true}, MEDIUM_HTML, out);
    changes_put_action_figures(view, movement);
}
