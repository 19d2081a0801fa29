/* The report, the comparison and the trend: the static pages' own views, with each count a link. A
 * GET views the operation's results, and a POST saves them. */
#include "ops/results/results.h"
#include "base/text.h"
#include "web/http/call.h"
#include "web/parts/previous_cycle.h"
#include "workflow/report/best_basis.h"
#include "workflow/review/sample.h"

/* The basis holds from page to page, and only a report has the corrected one. */
static Basis basis_of(const WebRequest *request, const Operation *operation, Basis best) {
    int named = request_choice(request, "basis", BASIS_NAMES);
    if (named == BASIS_CORRECTED && operation != &OPERATION_REPORT)
        return BASIS_REVIEWED;
    return named < 0 ? best : (Basis)named;
}

/* The buttons that lead to the same page on another basis. */
static json_t *other_bases(const WebRequest *request, const ResultsOwner *owner, Basis basis,
                           Basis best) {
    static const char *const TITLES[] = {
        [BASIS_REVIEWED] = TR_LATER("Reviewed answers only"),
        [BASIS_SUGGESTED] = TR_LATER("Provisional, with suggestions"),
        [BASIS_AUDITED] = TR_LATER("All answers, checked by a sample"),
        [BASIS_CORRECTED] = TR_LATER("With the corrected estimate")};
    bool has_sample = sample_is_reviewed(request->open_run);
    bool has_pending = best != BASIS_REVIEWED || (owner && results_count_pending(owner));
    const bool offered[] = {[BASIS_REVIEWED] = true,
                            [BASIS_SUGGESTED] = has_pending && !has_sample,
                            [BASIS_AUDITED] = has_pending && has_sample,
                            [BASIS_CORRECTED] =
                                has_sample && basis == BASIS_REVIEWED && request->route->tab};
    json_t *bases = json_array();
    for (Basis other = 0; BASIS_NAMES[other]; other++)
        if (offered[other] && other != basis)
            json_array_append_new(bases, json_pack("{s:s, s:s}", "name", BASIS_NAMES[other],
                                                   "words", TR(TITLES[other])));
    return bases;
}

static const char *run_address(const char *dir, void *workspace) {
    return workspace_add(workspace, dir)->base;
}

/* Whether the comparison was refused for answers that it could leave out. */
static bool meets_late_answers(const WebRequest *request) {
    const Member *way_on = op_field(&OPERATION_COMPARE, "leaveOutLate");
    for (size_t i = 0; i < problems_count(request->problems); i++)
        if (op_faulty_field(&OPERATION_COMPARE, problems_get(request->problems, i)) == way_on)
            return true;
    return false;
}

/* What the page was asked to compare, to keep on its links: "", or the rest of a query. A report
 * leaves out late answers unasked, and so does the comparison that it leads to. */
static const char *kept_query(const WebRequest *request, const ResultsOwner *owner) {
    const Comparison *comparison = owner ? owner->results.comparison : NULL;
    bool late = request_text(request, "late") || (comparison && comparison->late_answers);
    return arena_printf(request->arena, "%s%s", request_text(request, "pair") ? "&pair=yes" : "",
                        late ? "&late=yes" : "");
}

/* `owner` is NULL after a problem. */
static void show(WebRequest *request, const char *title, ResultsOwner *owner, Basis basis,
                 Basis best) {
    g_autoptr(GString) html = g_string_new("");
    if (owner) {
        results_set_addresses(owner, run_address, request->workspace);
        render_page(&owner->results,
                    (Presentation){.is_part = true, .hides_notes = request->role < ROLE_REVIEWER},
                    MEDIUM_HTML, html);
    }
    PreviousCycle previous = previous_cycle_of(request);
    bool is_report = request->route->tab != NULL;
    bool pairs = request_text(request, "pair") != NULL;
    request_show(request, "results", title,
                 json_pack("{s:s, s:s, s:o, s:s, s:o, s:b, s:s, s:b, s:b}", "title", title, "path",
                           request->route->path, "html", template_text(html->str), "basis",
                           BASIS_NAMES[basis], "otherBases",
                           other_bases(request, owner, basis, best), "hasPrevious",
                           is_report && previous.exists, "kept", kept_query(request, owner),
                           "meetsLate", meets_late_answers(request), "mayPair",
                           previous.has_parent_panel && !pairs));
}

static void serve(WebRequest *request, const char *title, const Operation *operation) {
    Basis best = best_basis(request->open_run);
    Basis basis = basis_of(request, operation, best);
    OpCall *call =
        request_prepare(request, operation,
                        FORM_NAMES("pairUnchanged", "pair", "leaveOutLate", "late", "basis", NULL));
    OP_SET(call, "basis", Basis) = basis;
    if (!request->is_post)
        results_only_view(call);
    const SavedResults *saved = op_run(call) ? call->result : NULL;
    if (!saved || !request->is_post) {
        show(request, title, saved ? saved->owner : NULL, basis, best);
        return;
    }
    request_redirect(request,
                     request_address(request, "%s?basis=%s%s", request->route->path,
                                     BASIS_NAMES[basis], kept_query(request, NULL)),
                     TR("It is saved with the cycle. To send it, download it under Hand over."));
}

static void serve_report(WebRequest *request) {
    serve(request, TR("Report"), &OPERATION_REPORT);
}

static void serve_comparison(WebRequest *request) {
    if (previous_cycle_of(request).exists)
        serve(request, TR("Comparison"), &OPERATION_COMPARE);
}

static void serve_trend(WebRequest *request) {
    serve(request, TR("Trend"), &OPERATION_TREND);
}

const Route ROUTE_REPORT = {"report",
                            "Report",
                            .role = ROLE_VIEWER,
                            .is_long = route_always,
                            .get = serve_report,
                            .post = serve_report};
const Route ROUTE_COMPARISON = {"comparison", .role = ROLE_VIEWER, .is_long = route_always,
                                .get = serve_comparison, .post = serve_comparison};
const Route ROUTE_TREND = {"trend", .role = ROLE_VIEWER, .is_long = route_always,
                           .get = serve_trend, .post = serve_trend};
