/* A client's lasting address, /client/KEY, which leads to its latest cycle with answers. A page's
 * word may follow it, and the filter is kept. */
#include "base/text.h"
#include "web/http/caller.h"
#include "web/parts/client_filter.h"
#include "workflow/track/summary_cache.h"

static void get(WebRequest *request) {
    size_t length = strcspn(request->rest, "/");
    const char *page = request->rest + length + (request->rest[length] == '/');
    const char *dir = workspace_find_client(
        request->workspace, arena_strndup(request->arena, request->rest, length), request->arena);
    g_autoptr(History) history = dir && caller_role_at(request, dir) != ROLE_NONE
                                     ? history_of_client(dir, request->job)
                                     : NULL;
    if (!history)
        return;
    const ClientSummary *summary = summary_cache_get(workspace_summaries(request->workspace),
                                                     history, request->arena, request->job);
    if (!summary) {
        request_redirect(request, "/", TR("That client has no cycle to show yet."));
        return;
    }
    const RunHandle *run =
        workspace_add(request->workspace, history->cycles.items[summary->answered].dir);
    const char *path =
        *page ? arena_take(request->arena, g_uri_escape_string(page, "/", FALSE)) : "brief";
    request_redirect(request,
                     arena_printf(request->arena, "%s/%s%s", run->base, path,
                                  client_filter_whole_query(request)),
                     NULL);
}

const Route ROUTE_CLIENT = {"client", .role = ROLE_VIEWER, .takes_rest = true, .get = get};
