/* The report, the comparison and the trend: the static pages' own views, with each count a link. A
 * GET views the operation's results, and a POST saves them. */
#include "ops/results/results.h"
#include "base/text.h"
#include "web/http/call.h"

/* What the buttons need to know of the cycle before. */
typedef struct {
    bool exists;
    bool has_parent_panel;
} Previous;

static Previous find_previous(const WebRequest *request) {
    g_autoptr(Problems) ignored = problems_new();
    Job job = job_with_problems(request->job, ignored);
    const Run *run = request->open_run->run;
    g_autoptr(History) history = history_of_run(run, &job);
    Cycle *cycle = history_before(history);
    const Run *previous = cycle ? history_open(history, cycle, ignored) : NULL;
    return (Previous){cycle != NULL, previous && panel_is_child(run->panel, previous->panel)};
}

/* The basis holds from page to page, so one that this page lacks stands for the reviewed one. */
static Basis basis_of(const WebRequest *request, const Operation *operation) {
    return MAX(request_choice(request, "basis", op_field(operation, "basis")->shape->choices),
               BASIS_REVIEWED);
}

static const char *run_address(const char *dir, void *workspace) {
    return workspace_add(workspace, dir)->base;
}

static json_t *other_languages(void) {
    json_t *languages = json_array();
    for (Language language = LANGUAGE_ENGLISH + 1; LANGUAGE_NAMES[language]; language++)
        json_array_append_new(languages, json_pack("{s:s, s:s}", "code", LANGUAGE_NAMES[language],
                                                   "name", LANGUAGE_TITLES[language]));
    return languages;
}

/* `owner` is NULL after a problem. */
static void show(WebRequest *request, const char *title, ResultsOwner *owner, Basis basis) {
    g_autoptr(GString) html = g_string_new("");
    if (owner) {
        results_set_addresses(owner, run_address, request->workspace);
        render_page(&owner->results, (Presentation){.is_part = true}, MEDIUM_HTML, html);
    }
    Previous previous = find_previous(request);
    bool is_report = request->route->tab != NULL;
    bool audited =
        is_report && request->open_run->audit->draw && !audit_count_pending(request->open_run);
    request_show(request, "results", title,
                 json_pack("{s:s, s:s, s:o, s:b, s:b, s:b, s:b, s:b, s:o}", "title", title, "path",
                           request->route->path, "html", template_text(html->str), "reviewed",
                           basis == BASIS_REVIEWED, "pending",
                           owner && results_count_pending(owner), "audited", audited, "hasPrevious",
                           is_report && previous.exists, "mayPair",
                           previous.has_parent_panel && !request_text(request, "pair"), "languages",
                           other_languages()));
}

static void serve(WebRequest *request, const char *title, const Operation *operation) {
    Basis basis = basis_of(request, operation);
    OpCall *call =
        request_prepare(request, operation, FORM_NAMES("pairUnchanged", "pair", "basis", NULL));
    OP_SET(call, "basis", Basis) = basis;
    ((ResultsInput *)call->input)->only_views = !request->is_post;
    const SavedResults *saved = op_run(call) ? call->result : NULL;
    if (!saved || !request->is_post) {
        show(request, title, saved ? saved->owner : NULL, basis);
        return;
    }
    request_redirect(
        request,
        request_address(request, "%s?basis=%s%s", request->route->path, BASIS_NAMES[basis],
                        request_text(request, "pair") ? "&pair=yes" : ""),
        arena_printf(request->arena, "Saved in %s. The HTML file there can be sent as it is.",
                     saved->out));
}

static void serve_report(WebRequest *request) {
    serve(request, "Report", &OPERATION_REPORT);
}

static void serve_comparison(WebRequest *request) {
    if (find_previous(request).exists)
        serve(request, "Comparison", &OPERATION_COMPARE);
}

static void serve_trend(WebRequest *request) {
    serve(request, "Trend", &OPERATION_TREND);
}

const Route ROUTE_REPORT = {"report", "Report", .is_long = route_always, .get = serve_report,
                            .post = serve_report};
const Route ROUTE_COMPARISON = {"comparison", .is_long = route_always, .get = serve_comparison,
                                .post = serve_comparison};
const Route ROUTE_TREND = {"trend", .is_long = route_always, .get = serve_trend,
                           .post = serve_trend};
