/* The report, the comparison and the trend: the static pages' own views, with each count a link. */
#include "base/text.h"
#include "web/http/request.h"
#include "workflow/report/build.h"
#include "workflow/report/save.h"

static ResultsOptions options_of(const WebRequest *request, bool may_correct) {
    bool corrected =
        may_correct && text_equal(request_text(request, "basis"), BASIS_NAMES[BASIS_CORRECTED]);
    return (ResultsOptions){corrected ? BASIS_CORRECTED : request_basis(request),
                            .pairs_unchanged = request_text(request, "pair") != NULL};
}

static void save(WebRequest *request, const Results *results, Basis basis) {
    const char *parent = arena_printf(request->arena, "%ss", results_stem(results));
    const char *folder =
        run_dated_path(request->handle->run, parent, request->job->now, "", request->arena);
    Presentation presentation = {language_named(request_text(request, "lang")),
                                 .is_public = request_text(request, "public") != NULL};
    if (results_save(results, presentation, folder, FORMAT_ALL, request->problems))
        request_redirect(
            request,
            request_address(request, "%s?basis=%s%s", request->route->path, BASIS_NAMES[basis],
                            request_text(request, "pair") ? "&pair=yes" : ""),
            arena_printf(request->arena, "Saved in %s. The HTML file there can be sent as it is.",
                         folder));
}

static json_t *other_languages(void) {
    json_t *languages = json_array();
    for (Language language = LANGUAGE_ENGLISH + 1; LANGUAGE_NAMES[language]; language++)
        json_array_append_new(languages, json_pack("{s:s, s:s}", "code", LANGUAGE_NAMES[language],
                                                   "name", LANGUAGE_TITLES[language]));
    return languages;
}

static bool may_pair_unchanged(const WebRequest *request) {
    g_autoptr(Problems) unheard = problems_new();
    const Run *run = request->handle->run;
    g_autoptr(Run) previous = run->previous ? run_open(run->previous, unheard) : NULL;
    return previous && panel_is_child(run->panel, previous->panel) &&
           !request_text(request, "pair");
}

static const char *run_address(const char *dir, void *workspace) {
    return workspace_add(workspace, dir)->base;
}

/* It takes over `owner`, which is NULL after a problem. */
static void serve(WebRequest *request, const char *title, ResultsOwner *owner, Basis basis) {
    g_autoptr(ResultsOwner) owned G_GNUC_UNUSED = owner;
    if (owner && request->is_post)
        save(request, &owner->results, basis);
    if (request->status)
        return;
    g_autoptr(GString) html = g_string_new("");
    size_t pending = 0;
    if (owner) {
        results_set_addresses(owner, run_address, request->workspace);
        pending = results_count_pending(owner);
        render_page(&owner->results, (Presentation){.is_part = true}, MEDIUM_HTML, html);
    }
    bool is_report = request->route->tab != NULL;
    bool audited =
        is_report && request->open_run->audit->draw && !audit_count_pending(request->open_run);
    request_show(request, "results", title,
                 json_pack("{s:s, s:s, s:o, s:b, s:b, s:b, s:b, s:b, s:o}", "title", title, "path",
                           request->route->path, "html", template_text(html->str), "reviewed",
                           basis == BASIS_REVIEWED, "pending", pending > 0, "audited", audited,
                           "hasPrevious", is_report && request->handle->run->previous, "mayPair",
                           may_pair_unchanged(request), "languages", other_languages()));
}

static void serve_report(WebRequest *request) {
    ResultsOptions options = options_of(request, true);
    serve(request, "Report",
          results_build_report(loaded_period_of_run(request->open_run, options.basis), options,
                               request->job),
          options.basis);
}

static void serve_comparison(WebRequest *request) {
    ResultsOptions options = options_of(request, false);
    if (!request->handle->run->previous)
        return;
    LoadedPeriod *before =
        loaded_period_of_dir(request->handle->run->previous, options.basis, request->job);
    serve(request, "Comparison",
          results_build_comparison(before, loaded_period_of_run(request->open_run, options.basis),
                                   options, request->job),
          options.basis);
}

static void serve_trend(WebRequest *request) {
    ResultsOptions options = options_of(request, false);
    options.rates_only = !request->is_post;
    serve(request, "Trend",
          results_build_trend_until(loaded_period_of_run(request->open_run, options.basis), options,
                                    request->job),
          options.basis);
}

const Route ROUTE_REPORT = {"report", "Report", .is_long = route_always, .get = serve_report,
                            .post = serve_report};
const Route ROUTE_COMPARISON = {"comparison", .is_long = route_always, .get = serve_comparison,
                                .post = serve_comparison};
const Route ROUTE_TREND = {"trend", .is_long = route_always, .get = serve_trend,
                           .post = serve_trend};
