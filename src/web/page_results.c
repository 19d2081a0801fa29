/* The report and the comparison: the static pages' own views, with each count a link. */
#include "base/text.h"
#include "render/pages.h"
#include "web/visit.h"
#include "workflow/measured.h"
#include "workflow/results.h"
#include "workflow/review.h"

/* Where the counts lead. */
static const char *answers_of(const Visit *visit, const Desk *desk) {
    return arena_printf(visit->arena, "%s/answers%s", desk->base,
                        visit_basis(visit) == BASIS_SUGGESTED ? "?basis=suggested" : "");
}

static void show(Visit *visit, const char *title, const GString *html, size_t pending) {
    visit_show(visit, "results", title,
               json_pack("{s:s, s:s, s:o, s:b, s:b, s:b, s:b}", "title", title, "path",
                         visit->route->path, "html", template_text(html->str), "suggested",
                         visit_basis(visit) == BASIS_SUGGESTED, "pending", pending > 0,
                         "hasPrevious", visit->desk->run->previous != NULL, "isReport",
                         visit->route->tab != NULL));
}

static const char *new_folder(const Visit *visit, const char *parent) {
    return run_dated_path(visit->desk->run, parent, visit->job->now, "", visit->arena);
}

static void announce(Visit *visit, const char *folder) {
    visit_redirect(
        visit,
        visit_address(visit, "%s?basis=%s", visit->route->path, BASIS_NAMES[visit_basis(visit)]),
        arena_printf(visit->arena, "Saved in %s. The HTML file there can be sent as it is.",
                     folder));
}

static Report *make_report(const Visit *visit) {
    const Attempts *attempts = review_attempts(visit->study, visit_basis(visit));
    return attempts ? report_new(attempts) : NULL;
}

static void get_report(Visit *visit) {
    g_autoptr(Report) report = make_report(visit);
    if (!report)
        return;
    g_autoptr(GString) html = g_string_new("");
    render_report_part(report, answers_of(visit, visit->desk), html);
    show(visit, "Report", html, attempts_standing(report->attempts)->pending);
}

static void post_report(Visit *visit) {
    g_autoptr(Report) report = make_report(visit);
    const char *folder = new_folder(visit, "reports");
    if (report && results_save_report(report, folder, FORMAT_ALL, visit->problems))
        announce(visit, folder);
}

/* It borrows from both desks. */
static Comparison *make_comparison(const Visit *visit, Measured **before, const Desk **earlier) {
    const Run *run = visit->desk->run;
    g_autoptr(Run) previous = run_open(run->previous, visit->problems);
    if (!previous || !panel_check_same(run->panel, previous->panel, previous->dir, visit->problems))
        return NULL;
    *earlier = shelf_add(visit->shelf, previous->dir);
    *before = measured_load(run_path(previous, RUN_OBSERVATIONS), run->panel, visit_basis(visit),
                            visit->job);
    const Attempts *after = *before ? review_attempts(visit->study, visit_basis(visit)) : NULL;
    return after ? comparison_new((const Attempts *const[]){(*before)->attempts, after},
                                  (const char *const[]){(*earlier)->name, visit->desk->name},
                                  visit->problems)
                 : NULL;
}

static void serve_comparison(Visit *visit) {
    g_autoptr(Measured) before = NULL;
    const Desk *earlier = NULL;
    if (!visit->desk->run->previous)
        return;
    g_autoptr(Comparison) comparison = make_comparison(visit, &before, &earlier);
    const char *folder = new_folder(visit, "comparisons");
    if (comparison && visit->is_post &&
        results_save_comparison(comparison, folder, FORMAT_ALL, visit->problems)) {
        announce(visit, folder);
        return;
    }
    g_autoptr(GString) html = g_string_new("");
    if (comparison)
        render_comparison_part(
            comparison,
            (const char *const[]){answers_of(visit, earlier), answers_of(visit, visit->desk)},
            html);
    show(visit, "Comparison", html,
         review_count_pending(visit->study) +
             (before ? attempts_standing(before->attempts)->pending : 0));
}

const Route ROUTE_REPORT = {"report", "Report", .get = get_report, .post = post_report};
const Route ROUTE_COMPARISON = {"comparison", .get = serve_comparison, .post = serve_comparison};
