/* rivals and rival/ID: the brands, and the names that could be tracked too. */
#include "render/explore/rivals.h"
#include "measure/candidates.h"
#include "render/explore/rival.h"
#include "web/http/call.h"
#include "web/parts/client_filter.h"
#include "web/parts/explore_page.h"

/* The form that was refused comes back as it was typed. */
static json_t *describe_candidate(ExplorePage *page, const Candidate *candidate) {
    const WebRequest *request = page->request;
    bool was_sent = request->is_post && text_equal(request_text(request, "name"), candidate->name);
    const char *address =
        figure_drilldown(page->explorer->view,
                         (Drilldown){arena_printf(request->arena, TR("Lists %s"), candidate->name),
                                     NULL, candidate->answers});
    return json_pack("{s:o, s:o, s:s, s:s?, s:b}", "name", template_text(candidate->name), "site",
                     template_text(was_sent ? request_text(request, "domain") : candidate->site),
                     "answers", TR_COUNT(candidate->answers.count, "%s answer", "%s answers"),
                     "address", address, "refused", was_sent);
}

static void get_rivals(WebRequest *request) {
    g_autoptr(ExplorePage) page = explore_page_open(request);
    if (!page)
        return;
    explore_rivals(page->explorer);
    Candidates candidates = candidates_of(page->view->results, page->view->scope, request->arena);
    json_t *names = json_array();
    FOR_EACH (candidate, candidates)
        json_array_append_new(names, describe_candidate(page, candidate));
    explore_page_show(page, TR("Rivals"),
                      json_pack("{s:{s:o, s:b, s:b}}", "tracking", "names", names, "hasNames",
                                candidates.count > 0, "allCycles",
                                page->view->history->client != NULL));
}

static void track(WebRequest *request) {
    if (!run_handle_open(request->handle, request->job))
        return;
    request->open_run = request->handle->open_run;
    if (!request_call(request, &OPERATION_SUBJECT_ADD, NULL))
        return;
    request_redirect(request, request_address(request, "rivals%s", client_filter_query(request)),
                     arena_printf(request->arena,
                                  TR("%s is tracked now. The answers already held have suggested "
                                     "labels for it, and come back for review."),
                                  request_text(request, "name")));
}

static void get_rival(WebRequest *request) {
    g_autoptr(ExplorePage) page = explore_page_open(request);
    const char *name = page ? explorer_brand_name(page->explorer, request->rest) : NULL;
    if (!name)
        return;
    explore_rival(page->explorer, request->rest);
    explore_page_show(page, name, NULL);
}

const Route ROUTE_RIVALS = {"rivals", .role = ROLE_VIEWER, .is_client_view = true,
                            .get = get_rivals, .post = track};
const Route ROUTE_RIVAL = {"rival", .role = ROLE_VIEWER, .takes_rest = true, .is_client_view = true,
                           .get = get_rival};
