#include "web/parts/client_view.h"

#include "base/text.h"
#include "web/parts/client_filter.h"

/* Each page of a list, and the pages of its items. */
static const struct {
    const char *name;
    const char *path;
    const char *items[2];
} PAGES[] = {
    {TR_LATER("Brief"), "brief"},
    {TR_LATER("Next steps"), "steps"},
    {TR_LATER("Questions"), "questions", {"question"}},
    {TR_LATER("Rivals"), "rivals", {"rival"}},
    {TR_LATER("Reasons"), "reasons"},
    {TR_LATER("Claims"), "claims", {"claim"}},
    {TR_LATER("Sources"), "sources", {"site", "page"}},
    {TR_LATER("Site"), "own-site"},
    {TR_LATER("Traffic"), "traffic"},
    {TR_LATER("Answers"), "answers"},
};

static const char *run_address(const char *dir, void *workspace) {
    return workspace_add(workspace, dir)->base;
}

/* The form names the span's last cycle, which an address has as its run. */
static bool send_to_last_cycle(WebRequest *request, const History *history) {
    const char *until = request_text(request, "until");
    FOR_EACH (cycle, history->cycles) {
        if (cycle->missing || !text_equal(cycle->name, until))
            continue;
        request_redirect(request,
                         arena_printf(request->arena, "%s/%s%s%s%s",
                                      run_address(cycle->dir, request->workspace),
                                      request->route->path, *request->rest ? "/" : "",
                                      request_escape(request, request->rest),
                                      client_filter_whole_query(request)),
                         NULL);
        return true;
    }
    return false;
}

ClientView *client_view_open(WebRequest *request) {
    int named = request_choice(request, "basis", BASIS_NAMES);
    /* A form that failed is shown again, and would otherwise wait for its own loan. */
    LentResults *lent =
        request->lent
            ? request->lent
            : results_cache_borrow(workspace_results(request->workspace), request->handle->dir,
                                   named < 0 ? NULL : &(Basis){(Basis)named}, request->job);
    if (!lent)
        return NULL;
    request->lent = lent;
    request->open_run = lent->open_run;
    const History *history = lent->owner->periods->history;
    if (send_to_last_cycle(request, history))
        return NULL;
    results_set_addresses(lent->owner, run_address, request->workspace);
    ClientView *view = ARENA_NEW(request->arena, ClientView, 1);
    *view = (ClientView){&lent->owner->results,
                         client_filter_scope(request, history),
                         client_filter_query(request),
                         lent->basis,
                         history,
                         lent};
    return view;
}

static json_t *describe_pages(const WebRequest *request, const ClientView *view) {
    const char *path = request->route->path;
    json_t *pages = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(PAGES); i++)
        json_array_append_new(
            pages,
            json_pack("{s:s, s:s, s:b}", "name", TR(PAGES[i].name), "address",
                      request_address(request, "%s%s", PAGES[i].path, view->query), "current",
                      text_equal(path, PAGES[i].path) || text_equal(path, PAGES[i].items[0]) ||
                          text_equal(path, PAGES[i].items[1])));
    json_array_append_new(
        pages, json_pack("{s:s, s:s, s:b}", "name", TR("Full report"), "address",
                         request_address(request, "report%s", request_basis_query(request)),
                         "current", false));
    return pages;
}

static const char *client_name(const ClientView *view) {
    const Tracked *brand = roster_client(view->lent->open_run->roster);
    return view->history->client ? view->history->client->name : brand ? brand->subject.name : NULL;
}

/* What concerns the sample is left out, as the pages say it beside their figures. */
static void pass_warnings(WebRequest *request, const Problems *warnings) {
    for (size_t i = 0; i < problems_count(warnings); i++) {
        const Problem *warning = problems_get(warnings, i);
        if (warning->rule != RULE_AGREEMENT_POOR && warning->rule != RULE_AUDIT_OUTDATED)
            problems_add(request->problems, warning->rule, warning->place, "%s\n%s", warning->what,
                         warning->remedy);
    }
}

void client_view_show(WebRequest *request, ClientView *view, const char *template,
                      const char *title, json_t *values) {
    pass_warnings(request, view->lent->problems);
    values = values ? values : json_object();
    json_object_set_new(values, "query", json_string(view->query));
    json_object_set_new(values, "clientView",
                        json_pack("{s:b, s:o, s:o, s:o}", "skipsFilter",
                                  view->is_unfiltered && scope_narrows(view->scope), "client",
                                  template_text(client_name(view)), "pages",
                                  describe_pages(request, view), "filter",
                                  view->is_unfiltered
                                      ? json_null()
                                      : client_filter_describe(request, view->lent, view->scope)));
    request_show(request, template, title, values);
}
