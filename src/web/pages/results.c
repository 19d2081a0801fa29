/* The report, the comparison and the trend: the static pages' own views, with each count a link. */
#include "base/text.h"
#include "web/http/request.h"
#include "workflow/report/build.h"
#include "workflow/report/save.h"

static Inquiry inquiry_of(const Visit *visit, bool may_correct) {
    bool corrected =
        may_correct && text_equal(visit_text(visit, "basis"), BASIS_NAMES[BASIS_CORRECTED]);
    return (Inquiry){corrected ? BASIS_CORRECTED : visit_basis(visit),
                     .pairs_unchanged = visit_text(visit, "pair") != NULL};
}

static void save(Visit *visit, const Dossier *dossier, Basis basis) {
    const char *parent = arena_printf(visit->arena, "%ss", results_stem(dossier));
    const char *folder =
        run_dated_path(visit->desk->run, parent, visit->job->now, "", visit->arena);
    Presentation presentation = {
        text_equal(visit_text(visit, "lang"), LANGUAGE_NAMES[LANGUAGE_FRENCH]),
        .is_public = visit_text(visit, "public") != NULL};
    if (results_save(dossier, presentation, folder, FORMAT_ALL, visit->problems))
        visit_redirect(visit,
                       visit_address(visit, "%s?basis=%s%s", visit->route->path, BASIS_NAMES[basis],
                                     visit_text(visit, "pair") ? "&pair=yes" : ""),
                       arena_printf(visit->arena,
                                    "Saved in %s. The HTML file there can be sent as it is.",
                                    folder));
}

static bool may_pair_unchanged(const Visit *visit) {
    g_autoptr(Problems) unheard = problems_new();
    const Run *run = visit->desk->run;
    g_autoptr(Run) previous = run->previous ? run_open(run->previous, unheard) : NULL;
    return previous && panel_is_child(run->panel, previous->panel) && !visit_text(visit, "pair");
}

/* It takes over `gathered`, which is NULL after a problem. */
static void serve(Visit *visit, const char *title, Gathered *gathered, Basis basis) {
    g_autoptr(Gathered) owned G_GNUC_UNUSED = gathered;
    if (gathered && visit->is_post)
        save(visit, &gathered->dossier, basis);
    if (visit->status)
        return;
    g_autoptr(GString) html = g_string_new("");
    size_t pending = 0;
    if (gathered) {
        FOR_EACH (records, gathered->dossier.records) {
            records->address = shelf_add(visit->shelf, records->dir)->base;
            pending += attempts_standing(records->attempts)->pending;
        }
        render_page(&gathered->dossier, (Presentation){.is_part = true}, MEDIUM_HTML, html);
    }
    bool is_report = visit->route->tab != NULL;
    bool audited = is_report && visit->study->audit->draw && !auditing_count_pending(visit->study);
    visit_show(visit, "results", title,
               json_pack("{s:s, s:s, s:o, s:b, s:b, s:b, s:b, s:b}", "title", title, "path",
                         visit->route->path, "html", template_text(html->str), "reviewed",
                         basis == BASIS_REVIEWED, "pending", pending > 0, "audited", audited,
                         "hasPrevious", is_report && visit->desk->run->previous, "mayPair",
                         may_pair_unchanged(visit)));
}

static void serve_report(Visit *visit) {
    Inquiry inquiry = inquiry_of(visit, true);
    serve(visit, "Report",
          gather_report(measured_of_study(visit->study, inquiry.basis), inquiry, visit->job),
          inquiry.basis);
}

static void serve_comparison(Visit *visit) {
    Inquiry inquiry = inquiry_of(visit, false);
    if (!visit->desk->run->previous)
        return;
    Measured *before = measured_open_run(visit->desk->run->previous, inquiry.basis, visit->job);
    serve(visit, "Comparison",
          gather_comparison(before, measured_of_study(visit->study, inquiry.basis), inquiry,
                            visit->job),
          inquiry.basis);
}

static void serve_trend(Visit *visit) {
    Inquiry inquiry = inquiry_of(visit, false);
    serve(visit, "Trend", gather_trend((TextList){&visit->desk->dir, 1}, inquiry, visit->job),
          inquiry.basis);
}

const Route ROUTE_REPORT = {"report", "Report", .get = serve_report, .post = serve_report};
const Route ROUTE_COMPARISON = {"comparison", .get = serve_comparison, .post = serve_comparison};
const Route ROUTE_TREND = {"trend", .get = serve_trend, .post = serve_trend};
