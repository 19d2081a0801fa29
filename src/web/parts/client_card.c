#include "web/parts/client_card.h"

#include "base/text.h"
#include "web/http/page_words.h"
#include "web/parts/client_figures.h"
#include "web/parts/client_tasks.h"
#include "web/parts/tracking_status.h"
#include "workflow/client/brand.h"

const char *client_card_key(const char *dir, Arena *arena) {
    return arena_take(arena, g_uri_escape_string(dir, NULL, FALSE));
}

json_t *client_card_trouble(const char *name, const char *address, const Problems *problems,
                            Arena *arena) {
    const Problem *problem = problems_get(problems, problems_count(problems) - 1);
    return json_pack("{s:o, s:s?, s:o}", "name", template_text(name), "address", address, "fault",
                     template_text(page_message(problem->what, arena)));
}

static json_t *describe_missing(const Cycle *cycle, const char *client_dir, Arena *arena) {
    return json_pack(
        "{s:o, s:s, s:{s:s, s:o}}", "name", template_text(cycle->name), "fault",
        cycle->copies.count
            ? TR("Its folder is gone, and there are several copies. Keep the right one.")
            : TR("Its folder is missing. Put it back in the client's folder, or forget "
                 "the cycle to go on without its answers and actions."),
        "missing", "key", client_card_key(client_dir, arena), "id", template_text(cycle->id));
}

/* All of a client's cycles are served, wherever they lie. NULL for a run that is not. */
static const RunHandle *handle_of(const WebRequest *request, const History *history,
                                  const Cycle *cycle) {
    return cycle->missing    ? NULL
           : history->client ? workspace_add(request->workspace, cycle->dir)
                             : workspace_handle_at(request->workspace, cycle->dir);
}

static void add_cycles(json_t *card, const WebRequest *request, const History *history,
                       GHashTable *shown) {
    g_autoptr(json_t) runs = json_array();
    json_t *troubles = json_array();
    for (size_t i = history->cycles.count; i-- > 0;) {
        const Cycle *cycle = &history->cycles.items[i];
        const RunHandle *handle = handle_of(request, history, cycle);
        if (handle && g_hash_table_add(shown, (void *)handle))
            json_array_append_new(runs,
                                  json_pack("{s:o, s:s, s:b}", "name", template_text(handle->name),
                                            "address", handle->base, "archived", cycle->archived));
        else if (cycle->missing && history->client)
            json_array_append_new(troubles,
                                  describe_missing(cycle, history->client_dir, request->arena));
    }
    json_object_set_new(card, "troubles", troubles);
    if (!json_array_size(runs))
        return;
    json_object_set_new(card, "cycles",
                        json_pack("{s:s, s:O}", "count",
                                  TR_COUNT(json_array_size(runs), "%s cycle", "%s cycles"), "runs",
                                  runs));
    ptrdiff_t latest = history->client ? client_summary_latest(history) : -1;
    if (latest >= 0)
        json_object_update_new(
            card,
            json_pack(
                "{s:s, s:o}", "latest",
                handle_of(request, history, &history->cycles.items[latest])->base, "tracked",
                tracking_status_of_client(history->client, history->client_dir, request->arena)));
}

/* That of the latest cycle that has one. The summary tells of a cycle that cannot be read. */
static Brand latest_brand(const History *history, Arena *arena) {
    g_autoptr(Problems) ignored = problems_new();
    Brand brand = {0};
    for (size_t i = history->cycles.count; i-- > 0 && !brand.name;) {
        const Run *run = history_open(history, &history->cycles.items[i], ignored);
        brand = run ? brand_of_run(run, arena, ignored) : brand;
    }
    return brand;
}

json_t *client_card_new(const WebRequest *request, const History *history, GHashTable *shown) {
    Brand brand = latest_brand(history, request->arena);
    const char *title = history->client ? history->client->name : brand.name;
    json_t *card = json_pack(
        "{s:o, s:o, s:b}", "client", template_text(title ? title : TR("No client yet")), "site",
        template_text(brand.name ? brand.sites.items[0] : NULL), "invented", brand.sample);
    add_cycles(card, request, history, shown);
    if (history->client && !history->cycles.count)
        json_object_set_new(card, "empty",
                            template_text(request_escape(request, history->client->id)));
    return card;
}

void client_card_add_summary(json_t *card, const WebRequest *request, const History *history,
                             KnownSummary known) {
    const ClientSummary *summary = known.summary;
    ptrdiff_t cycle = summary ? summary->answered : client_summary_latest(history);
    if (cycle < 0)
        return;
    Arena *arena = request->arena;
    const char *brief =
        arena_printf(arena, "%s/brief",
                     workspace_add(request->workspace, history->cycles.items[cycle].dir)->base);
    const char *lasting =
        history->client ? workspace_client_address(request->workspace, history->client_dir, arena)
                        : NULL;
    json_object_update_new(card, json_pack("{s:s, s:s, s:b}", "brief", brief, "page",
                                           lasting ? lasting : brief, "stale", !known.is_current));
    if (!summary)
        return;
    json_t *tasks = client_tasks_describe(request, history, summary);
    bool is_done = !json_array_size(tasks) && !json_array_size(json_object_get(card, "troubles"));
    json_object_update_new(
        card,
        json_pack(
            "{s:o, s:b, s:o, s:o}", "tasks", tasks, "done", is_done, "unread",
            template_text(request->role > ROLE_VIEWER ? page_message(summary->fault, arena) : NULL),
            "figures",
            summary->figures ? client_figures_describe(summary->figures, arena) : json_null()));
}
