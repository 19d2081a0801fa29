#include "base/text.h"
#include "web/pages/overview.h"
#include "workflow/collect/background.h"

#define KEPT "collector"

static Collector *collector_of(const WebRequest *request) {
    return g_datalist_get_data(&request->handle->kept, KEPT);
}

json_t *overview_describe_collection(const WebRequest *request) {
    if (!collector_of(request))
        return json_null();
    CollectorState state = collector_state(collector_of(request));
    if (state.running)
        return json_pack("{s:b, s:I, s:I}", "running", true, "settled", (json_int_t)state.settled,
                         "samples", (json_int_t)state.samples);
    json_t *account = json_array();
    FOR_EACH (line, state.account)
        json_array_append_new(account, template_text(*line));
    return json_pack("{s:b, s:o, s:o, s:b}", "running", false, "account", account, "faults",
                     request_describe_problems(state.problems, NULL), "faulty",
                     problems_count(state.problems) > 0);
}

void overview_collect(WebRequest *request) {
    int64_t most = -1;
    if (collector_of(request) && collector_state(collector_of(request)).running) {
        request_redirect(request, request_address(request, "%s", ""),
                         "A collection is already under way, and takes all that is due.");
    } else if (request_number(request, "most", "The most requests", 1, INT32_MAX, &most)) {
        g_datalist_set_data_full(&request->handle->kept, KEPT,
                                 collector_start(request->handle->dir, request->keys_file, most),
                                 (GDestroyNotify)collector_free);
        request_redirect(request, request_address(request, "%s", ""), NULL);
    }
}

void overview_stop_collecting(WebRequest *request) {
    if (collector_of(request))
        collector_stop(collector_of(request));
    request_redirect(request, request_address(request, "%s", ""), NULL);
}

/* What the Overview's script asks for, to move its bar. */
static void get(WebRequest *request) {
    g_autoptr(json_t) state = overview_describe_collection(request);
    g_autofree char *text = json_dumps(state, JSON_ENCODE_ANY);
    request_send(request, 200, "application/json", text, strlen(text));
}

const Route ROUTE_COLLECTING = {"collecting", .get = get};
