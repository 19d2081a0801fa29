#include "base/text.h"
#include "ops/input.h"
#include "render/report/traffic_words.h"
#include "web/http/call.h"
#include "web/pages/traffic.h"
#include "web/parts/start_table.h"
#include "workflow/setup/revision.h"
#include "workflow/visits/offers.h"

enum { OFFERS_SHOWN = 200 };

static const char *origin_of(const Offer *offer, Arena *arena) {
    if (!offer->import)
        return arena_strdup(arena, TR_COUNT(offer->answers.count, "searched for %s answer",
                                            "searched for %s answers"));
    bool is_cited = !isnan(offer->row->citations);
    TrafficOrigin origin = offer->import->origin;
    const char *count =
        traffic_figure_text(is_cited ? offer->row->citations : offer->row->impressions, arena);
    const char *title =
        traffic_figure_title(is_cited ? FIGURE_CITATIONS : FIGURE_IMPRESSIONS, origin);
    return count ? arena_printf(arena, "%s · %s", traffic_origin_title(origin),
                                arena_printf(arena, TR("%s: %s"), title, count))
                 : traffic_origin_title(origin);
}

json_t *traffic_offers_describe(WebRequest *request, const ClientView *view,
                                TrafficImports imports) {
    g_autoptr(Panel) waiting = NULL;
    if (!revision_read_waiting(request->open_run->run, &waiting, request->problems))
        return json_null();
    /* A client who signs in is not shown what their agency is preparing. */
    const Panel *panel =
        waiting && request->role >= ROLE_REVIEWER ? waiting : request->open_run->panel;
    Offers offers = offers_of(imports, view->results->searching, panel, request->arena);
    if (!offers.count)
        return json_null();
    json_t *each = json_array();
    for (size_t i = 0; i < MIN(offers.count, OFFERS_SHOWN); i++)
        json_array_append_new(each,
                              json_pack("{s:o, s:s}", "text", template_text(offers.items[i].text),
                                        "origin", origin_of(&offers.items[i], request->arena)));
    return json_pack(
        "{s:o, s:o?}", "each", each, "rest",
        offers.count > OFFERS_SHOWN
            ? json_pack("{s:s, s:s}", "shown", NUMBER(OFFERS_SHOWN), "total", NUMBER(offers.count))
            : NULL);
}

void traffic_offers_post(WebRequest *request) {
    Arena *arena = request->arena;
    g_autoptr(Panel) waiting = NULL;
    if (!revision_read_waiting(request->open_run->run, &waiting, request->problems))
        return;
    const Panel *panel = waiting ? waiting : request->open_run->panel;
    TextList ticked = offers_not_asked(request_texts(request, "question"), panel, arena);
    if (!ticked.count) {
        request_redirect_repeat(request, request_address(request, "traffic"),
                                TR("No new question was ticked."));
        return;
    }
    StartLists lists = start_lists_of_panel(panel, arena);
    FOR_EACH (text, ticked)
        *LIST_ADD(arena, lists.list.questions) = (Question){*text};
    OpCall *call = request_prepare(request, &OPERATION_PANEL_REVISE, NULL);
    StartTable table = start_table_make(request, &lists);
    start_table_fill(&table, call);
    op_set_text(call, "basedOn", panel->sha256);
    if (!op_run(call))
        return;
    request_redirect(
        request, request_address(request, "settings/questions"),
        arena_strdup(arena, ((const Revised *)call->result)->waits
                                ? TR_COUNT(ticked.count, "%s question waits for the next cycle.",
                                           "%s questions wait for the next cycle.")
                                : TR_COUNT(ticked.count, "%s question was added to this cycle.",
                                           "%s questions were added to this cycle.")));
}
