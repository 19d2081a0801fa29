#include "web/parts/engine_card.h"

#include "base/text.h"
#include "ops/table.h"
#include "render/report/day_words.h"
#include "web/parts/collection_offer.h"
#include "web/parts/engine_form.h"

const char *engine_card_label(const Settings *settings, const char *surface) {
    return surface_label_among(surface, settings->plan ? settings->plan->surfaces : (TextList){0});
}

/* Null unless the surface's latest attempt failed. */
static json_t *describe_failure(const WebRequest *request, const char *surface) {
    const OpenRun *open_run = request->open_run;
    for (size_t i = captures_count(open_run->captures); i-- > 0;) {
        const CaptureEntry *entry = captures_get(open_run->captures, i);
        if (!text_equal(entry->surface, surface))
            continue;
        if (outcome_status(entry->outcome) == STATUS_VALID)
            break;
        const Capture *capture = open_run_read_capture(open_run, entry, request->arena);
        return json_pack("{s:s, s:o}", "day", day_words(entry->observed_at, request->arena),
                         "reason", template_text(capture ? capture->reason : NULL));
    }
    return json_null();
}

static json_t *describe_key(const Keys *keys, const Engine *engine, const Adapter *adapter) {
    bool is_set = keys_present(keys, engine, adapter);
    const char *state = keys_is_stored(keys, engine, adapter) ? "isStored"
                        : is_set                              ? "isServers"
                        : keys_needed(engine, adapter)        ? "isMissing"
                                                              : "isNeedless";
    return json_pack("{s:b, s:b}", state, true, "hasLogin", adapter->key_style == KEY_BASIC);
}

/* Null where nothing is due. */
static json_t *describe_due(Outlook outlook, Forecast forecast, Arena *arena) {
    if (!forecast.usual)
        return json_null();
    return json_pack(
        "{s:s, s:s?}", "count",
        TR_COUNT(forecast.fresh + forecast.failed, "%s answer is due.", "%s answers are due."),
        "sends", outlook.requests_left ? outlook_requests_text(outlook, forecast, arena) : NULL);
}

static json_t *describe_service(const WebRequest *request, Outlook outlook, const Engine *engine,
                                Keys *keys) {
    const OpenRun *open_run = request->open_run;
    g_autoptr(Problems) found = problems_new();
    Service service;
    bool is_ready = service_prepare(&service, engine, open_run->panel, keys, found);
    bool lacks_key = problems_has_rule(found, RULE_KEY_MISSING);
    Forecast forecast = forecast_of(open_run, outlook.progress, (Selection){engine->name});
    return json_pack(
        "{s:o, s:o, s:o, s:o, s:o, s:b, s:b, s:o, s:o, s:s?, s:o}", "name",
        template_text(engine->name), "title",
        template_text(engine_form_service_title(engine->adapter)), "model",
        template_text(engine->model), "address",
        template_text(request->owns_server ? engine->base_url : NULL), "key",
        service.adapter ? describe_key(keys, engine, service.adapter) : json_null(), "isReady",
        is_ready, "lacksKey", lacks_key, "faults",
        lacks_key ? json_array() : request_describe_problems(found, &OPERATION_ENGINE_ADD), "due",
        describe_due(outlook, forecast, request->arena), "nextDay",
        forecast.later ? day_words(forecast.next_day * MICROS_A_DAY, request->arena) : NULL,
        "failure", describe_failure(request, engine->surface));
}

static json_t *describe_hand(Work work, const char *surface) {
    size_t due = (size_t)work.due, failed = (size_t)work.failed;
    return json_pack("{s:s?, s:s?, s:o}", "failed",
                     failed ? TR_COUNT(failed, "%s attempt failed.", "%s attempts failed.") : NULL,
                     "due", due ? TR_COUNT(due, "%s answer is due.", "%s answers are due.") : NULL,
                     "vendors", engine_form_describe_vendors(surface));
}

static Work work_on(const Progress *progress, const char *surface) {
    FOR_EACH (each, progress->surfaces)
        if (text_equal(each->surface, surface))
            return (Work){each->questions.planned + each->controls.planned,
                          each->questions.captured + each->controls.captured,
                          each->questions.failed + each->controls.failed,
                          each->questions.due + each->controls.due};
    return (Work){0};
}

json_t *engine_cards_describe(const WebRequest *request, const Progress *progress, Keys *keys) {
    const Settings *settings = request->open_run->settings;
    Outlook outlook = outlook_of(request, progress);
    json_t *cards = json_array();
    TextList surfaces = settings->plan ? settings->plan->surfaces : (TextList){0};
    FOR_EACH (surface, surfaces) {
        const Engine *engine = engines_owner(settings->engines, *surface);
        Work work = work_on(progress, *surface);
        json_array_append_new(
            cards,
            json_pack("{s:s, s:s, s:s, s:s, s:o, s:o}", "surface", *surface, "label",
                      engine_card_label(settings, *surface), "captured",
                      NUMBER((size_t)work.captured), "planned", NUMBER((size_t)work.planned),
                      "service",
                      engine ? describe_service(request, outlook, engine, keys) : json_null(),
                      "hand", engine ? json_null() : describe_hand(work, *surface)));
    }
    return cards;
}
