/* A client's page: the live brief, and what needs doing. */
#include "render/report/documents.h"
#include "web/parts/client_tasks.h"
#include "web/parts/client_view.h"
#include "workflow/track/summary_cache.h"

/* Of the whole client, whichever of its cycles is shown. The results say what is wrong. */
static json_t *describe_client(const WebRequest *request) {
    g_autoptr(Problems) ignored = problems_new();
    Job job = job_with_problems(request->job, ignored);
    g_autoptr(Run) run = run_open(request->handle->dir, ignored);
    g_autoptr(History) history = run ? history_of_run(run, &job) : NULL;
    const ClientSummary *summary = history
                                       ? summary_cache_get(workspace_summaries(request->workspace),
                                                           history, request->arena, &job)
                                       : NULL;
    if (!summary)
        return json_object();
    json_t *values = json_pack(
        "{s:o, s:s?}", "tasks", client_tasks_describe(request, history, summary), "lasting",
        history->client
            ? workspace_client_address(request->workspace, history->client_dir, request->arena)
            : NULL);
    const Cycle *answered = &history->cycles.items[summary->answered];
    if (summary->figures && (size_t)summary->answered != history->position)
        json_object_set_new(values, "newest",
                            json_pack("{s:o, s:s}", "name", template_text(answered->name),
                                      "address",
                                      workspace_add(request->workspace, answered->dir)->base));
    return values;
}

static void get(WebRequest *request) {
    /* First, since it may have to borrow the same results. */
    g_autoptr(json_t) values = describe_client(request);
    ClientView *view = client_view_open(request);
    if (!view)
        return;
    g_autoptr(GString) html = g_string_new("");
    render_brief(view->results, (Presentation){.is_part = true, .scope = view->scope}, MEDIUM_HTML,
                 html);
    json_object_set_new(values, "html", template_text(html->str));
    json_object_set_new(values, "hasTasks",
                        json_boolean(json_array_size(json_object_get(values, "tasks"))));
    client_view_show(request, view, "client", TR("Brief"), g_steal_pointer(&values));
}

const Route ROUTE_BRIEF = {"brief", TR_LATER("Brief"), .role = ROLE_VIEWER, .is_client_view = true,
                           .get = get};
