#include "web/parts/collection_offer.h"

#include "base/text.h"
#include "render/report/day_words.h"
#include "web/parts/engine_card.h"

Outlook outlook_of(const WebRequest *request, const Progress *progress) {
    g_autoptr(Problems) ignored = problems_new(); /* a collection reports what cannot be read */
    Job quiet = job_with_problems(request->job, ignored);
    g_autoptr(RequestBudget) budget = request_budget_of_run(request->open_run->run, &quiet);
    const MonthlyUse *use = budget ? request_budget_use(budget, request->arena) : NULL;
    return (Outlook){progress, use, use ? monthly_use_left(use) : INT64_MAX};
}

const char *outlook_requests_text(Outlook outlook, Forecast forecast, Arena *arena) {
    size_t left = (size_t)outlook.requests_left;
    size_t usual = (size_t)forecast.usual, most = (size_t)forecast.most;
    if (left < usual)
        return arena_printf(arena, TR("This needs %s, but the monthly cap stops it after %s."),
                            TR_COUNT(usual, "%s request", "%s requests"), NUMBER(left));
    return arena_printf(
        arena,
        left < most ? TR("This sends %s. Retries and follow-ups can raise that to %s, where the "
                         "monthly cap stops it.")
                    : TR("This sends %s. Retries and follow-ups can raise that to %s at most."),
        TR_COUNT(usual, "%s request", "%s requests"), NUMBER(MIN(most, left)));
}

static json_t *describe_due(const WebRequest *request, Outlook outlook, Forecast forecast) {
    size_t count = forecast.fresh + forecast.failed;
    if (!count)
        return json_null();
    return json_pack("{s:s, s:s?, s:s}", "title",
                     TR_COUNT(count, "%s answer is due from the services",
                              "%s answers are due from the services"),
                     "again",
                     forecast.failed
                         ? TR_COUNT(forecast.failed, "That includes %s that failed before.",
                                    "That includes %s which failed before.")
                         : NULL,
                     "sends", outlook_requests_text(outlook, forecast, request->arena));
}

static const char *requests_text(const WebRequest *request, Outlook outlook, Selection selection) {
    return outlook_requests_text(
        outlook, forecast_of(request->open_run, outlook.progress, selection), request->arena);
}

static json_t *describe_given_up(const WebRequest *request, Outlook outlook, size_t count) {
    if (!count)
        return json_null();
    return json_pack("{s:s, s:s}", "title",
                     TR_COUNT(count, "%s answer was given up", "%s answers were given up"), "sends",
                     requests_text(request, outlook, (Selection){.everything_failed = true}));
}

static json_t *describe_later(const WebRequest *request, Outlook outlook, Forecast forecast) {
    if (!forecast.later)
        return json_null();
    return json_pack("{s:s, s:s, s:s}", "title",
                     TR_COUNT(forecast.later, "%s answer is planned for later days",
                              "%s answers are planned for later days"),
                     "day", day_words(forecast.next_day * MICROS_A_DAY, request->arena), "sends",
                     requests_text(request, outlook, (Selection){.ahead = true}));
}

/* The engines that have work left and cannot be asked. One of them holds up a collection of all. */
static json_t *describe_unready(const WebRequest *request, Outlook outlook) {
    const OpenRun *open_run = request->open_run;
    g_autoptr(Problems) ignored = problems_new(); /* the Engines page says what is wrong */
    g_autoptr(Keys) keys = keys_load_private(request->keys_file, ignored);
    json_t *unready = json_array();
    FOR_EACH (engine, open_run->settings->engines) {
        g_autoptr(Problems) found = problems_new();
        Forecast own = forecast_of(open_run, outlook.progress, (Selection){engine->name});
        Service service;
        if (own.usual && !service_prepare(&service, engine, open_run->panel, keys, found))
            json_array_append_new(
                unready, json_pack("{s:s, s:b}", "label",
                                   engine_card_label(open_run->settings, engine->surface),
                                   "lacksKey", problems_has_rule(found, RULE_KEY_MISSING)));
    }
    return unready;
}

static json_t *describe_use(const MonthlyUse *use) {
    if (!use)
        return json_null();
    return json_pack("{s:s, s:s?}", "requests",
                     TR_COUNT((size_t)use->requests, "%s request", "%s requests"), "cap",
                     use->cap ? NUMBER((size_t)use->cap) : NULL);
}

json_t *collection_offer_describe(const WebRequest *request, const Progress *progress) {
    if (!request->open_run->settings->engines.count || request->role < ROLE_OWNER)
        return json_null();
    Outlook outlook = outlook_of(request, progress);
    Forecast forecast = forecast_of(request->open_run, progress, (Selection){0});
    json_t *unready = describe_unready(request, outlook);
    bool is_capped = !outlook.requests_left;
    bool can_start = !is_capped && !json_array_size(unready);
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:b, s:b}", "due",
                     describe_due(request, outlook, forecast), "givenUp",
                     describe_given_up(request, outlook, forecast.given_up), "later",
                     describe_later(request, outlook, forecast), "unready", unready, "use",
                     describe_use(outlook.use), "isCapped", is_capped, "canStart", can_start);
}
