#include "base/text.h"
#include "web/pages/overview.h"
#include "workflow/collect/background.h"

#define KEPT "collector"

static Collector *collector_of(const Visit *visit) {
    return g_datalist_get_data(&visit->desk->kept, KEPT);
}

json_t *overview_describe_collection(const Visit *visit) {
    if (!collector_of(visit))
        return json_null();
    CollectorState state = collector_state(collector_of(visit));
    if (state.running)
        return json_pack("{s:b, s:I, s:I}", "running", true, "settled", (json_int_t)state.settled,
                         "samples", (json_int_t)state.samples);
    json_t *account = json_array();
    FOR_EACH (line, state.account)
        json_array_append_new(account, template_text(*line));
    return json_pack("{s:b, s:o, s:o, s:b}", "running", false, "account", account, "faults",
                     visit_describe_problems(state.problems), "faulty",
                     problems_count(state.problems) > 0);
}

void overview_collect(Visit *visit) {
    int64_t most = -1;
    if (collector_of(visit) && collector_state(collector_of(visit)).running) {
        visit_redirect(visit, visit_address(visit, "%s", ""),
                       "A collection is already under way, and takes all that is due.");
    } else if (visit_number(visit, "most", "The most requests", 1, INT32_MAX, &most)) {
        g_datalist_set_data_full(&visit->desk->kept, KEPT,
                                 collector_start(visit->desk->dir, visit->keys_file, most),
                                 (GDestroyNotify)collector_free);
        visit_redirect(visit, visit_address(visit, "%s", ""), NULL);
    }
}

void overview_stop_collecting(Visit *visit) {
    if (collector_of(visit))
        collector_stop(collector_of(visit));
    visit_redirect(visit, visit_address(visit, "%s", ""), NULL);
}

/* What the Overview's script asks for, to move its bar. */
static void get(Visit *visit) {
    g_autoptr(json_t) state = overview_describe_collection(visit);
    g_autofree char *text = json_dumps(state, JSON_ENCODE_ANY);
    visit_send(visit, 200, "application/json", text, strlen(text));
}

const Route ROUTE_COLLECTING = {"collecting", .get = get};
