/* Settings: a client's brands, questions, plan and cadence, its name, and its cycles. Each form
 * says what it showed, so that a stale one changes nothing. */
#include "web/pages/settings.h"
#include "web/http/buttons.h"

#include "base/text.h"
#include "ops/client/client.h"
#include "ops/input.h"
#include "web/parts/plan_form.h"
#include "web/parts/tracking_status.h"

void settings_return(WebRequest *request, const char *notice) {
    request_redirect(request, request_address(request, "settings"), notice);
}

static bool was_sent(const WebRequest *request, const char *step) {
    return request->is_post && text_equal(request_text(request, "do"), step);
}

/* A form is fresh when it showed what is saved, or asks for just that. */
static bool check_fresh(WebRequest *request, const char *saved, const char *wanted) {
    return text_equal(saved, request_text(request, "was")) || text_equal(saved, wanted) ||
           problems_add(
               request->problems, RULE_REVIEW_CONFLICT, NOWHERE, "%s\n%s",
               TR("That has been changed since this page was shown."),
               TR("Open Settings again to see how, or send the form again to overrule it."));
}

static const char *plan_text(TextList surfaces, int64_t sessions, int64_t days, const char *start,
                             Arena *arena) {
    g_autofree char *where = text_list_join(text_list_sorted(surfaces, arena), " ");
    return arena_printf(arena, "%d %d %s %s.", (int)sessions, (int)days, start ? start : "", where);
}

static const char *saved_plan(const WebRequest *request) {
    const Plan *plan = request->open_run->settings->plan;
    return plan ? plan_text(plan->surfaces, plan->sessions, plan->days, plan->start, request->arena)
                : "none";
}

static const char *tracking_text(ClientTracking tracking, Arena *arena) {
    return arena_printf(arena, "%s %d%s", CADENCE_NAMES[tracking.cadence],
                        (int)tracking.monthly_cap,
                        tracking.checks_site == MAYBE_YES ? " site" : "");
}

static ClientTracking tracking_of(const Client *client) {
    return client->tracking ? *client->tracking : (ClientTracking){0};
}

/* As the form has it, or as it is saved where the form does not say. */
static bool wants_site_checks(const WebRequest *request, const Client *client) {
    const char *typed = was_sent(request, "cadence") ? request_text(request, "checkSite") : NULL;
    return typed ? text_equal(typed, "yes") : client_checks_site(client);
}

static json_t *joined(TextList list, Arena *arena) {
    return template_text(arena_take(arena, text_list_join(list, ", ")));
}

static json_t *describe_brands(const WebRequest *request) {
    const Roster *roster = request->open_run->roster;
    Arena *arena = request->arena;
    json_t *brands = json_array();
    FOR_EACH (tracked, roster->subjects)
        json_array_append_new(brands, json_pack("{s:o, s:o, s:o, s:o, s:s, s:b}", "name",
                                                template_text(tracked->subject.name), "site",
                                                template_text(tracked->domain), "sites",
                                                joined(tracked->other_domains, arena), "aliases",
                                                joined(tracked->aliases, arena), "id",
                                                request_escape(request, tracked->subject.id),
                                                "isClient", tracked == roster_client(roster)));
    return brands;
}

static json_t *describe_tracking(const WebRequest *request, const History *history) {
    ClientTracking tracking = tracking_of(history->client);
    bool is_typed = was_sent(request, "cadence");
    int cadence =
        is_typed ? request_choice(request, "cadence", CADENCE_NAMES) : (int)tracking.cadence;
    json_t *cap = is_typed               ? template_text(request_text(request, "monthlyCap"))
                  : tracking.monthly_cap ? json_integer(tracking.monthly_cap)
                                         : json_null();
    return json_pack(
        "{s:b, s:b, s:o, s:s, s:o}", CADENCE_NAMES[MAX(cadence, 0)], true, "checksSite",
        wants_site_checks(request, history->client), "cap", cap, "was",
        tracking_text(tracking, request->arena), "status",
        tracking_status_of_client(history->client, history->client_dir, request->arena));
}

/* Latest first. The home page deals with a missing one. */
static json_t *describe_cycles(const WebRequest *request, const History *history) {
    json_t *cycles = json_array();
    for (size_t i = history->cycles.count; i-- > 0;) {
        const Cycle *cycle = &history->cycles.items[i];
        bool is_typed =
            was_sent(request, "cycle") && text_equal(request_text(request, "cycle"), cycle->id);
        bool is_only = cycle == history_latest(history) && !cycles_last_in_use(history->cycles, i);
        if (!cycle->missing)
            json_array_append_new(
                cycles,
                json_pack("{s:o, s:o, s:o, s:s, s:b, s:b, s:b, s:b}", "id",
                          template_text(cycle->id), "name", template_text(cycle->name), "typed",
                          template_text(is_typed ? request_text(request, "name") : cycle->name),
                          "address", workspace_add(request->workspace, cycle->dir)->base,
                          "archived", cycle->archived, "own", i == history->position, "only",
                          is_only, "refused", is_typed));
    }
    return cycles;
}

static json_t *describe_client(const WebRequest *request, const History *history) {
    const Client *client = history->client;
    if (!client)
        return json_null();
    bool is_typed = was_sent(request, "client");
    return json_pack("{s:o, s:o, s:b, s:o, s:o}", "name", template_text(client->name), "typed",
                     template_text(is_typed ? request_text(request, "name") : client->name),
                     "archived", client_is_archived(client), "tracking",
                     describe_tracking(request, history), "cycles",
                     describe_cycles(request, history));
}

static void show(WebRequest *request) {
    const OpenRun *open_run = request->open_run;
    g_autoptr(History) history = history_of_run(open_run->run, request->job);
    const Cycle *own = &history->cycles.items[history->position], *latest = history_latest(history);
    bool is_latest = !latest || latest == own;
    json_t *values =
        json_pack("{s:o, s:o, s:o, s:s, s:o, s:o, s:s, s:b}", "client",
                  describe_client(request, history), "cycle",
                  json_pack("{s:o, s:o, s:b}", "name", template_text(own->name), "id",
                            template_text(own->id), "archived", own->archived),
                  "brands", describe_brands(request), "questions",
                  TR_COUNT(open_run->panel->prompts.count, "%s question", "%s questions"),
                  "waiting", is_latest ? settings_describe_waiting(request) : json_null(), "plan",
                  plan_form_describe(request, open_run->settings->plan), "planWas",
                  saved_plan(request), "inFolder", workspace_folder(request->workspace) != NULL);
    if (!is_latest && !latest->missing)
        json_object_set_new(values, "latest",
                            json_pack("{s:o, s:s}", "name", template_text(latest->name), "address",
                                      workspace_add(request->workspace, latest->dir)->base));
    request_show(request, "settings", TR("Settings"), values);
}

/* The request's client, until the request ends. NULL after a problem. */
static const History *open_client(WebRequest *request, OpCall *call) {
    const char *dir = op_client_dir(call);
    return dir ? OP_OWN(call, history_of_client(dir, request->job), history_free) : NULL;
}

static void save_plan(WebRequest *request) {
    PlanChange wanted;
    if (plan_form_read(request, &wanted) &&
        check_fresh(request, saved_plan(request),
                    plan_text(wanted.surfaces, wanted.sessions, wanted.days, wanted.start,
                              request->arena)) &&
        request_call(request, &OPERATION_PLAN, FORM_NAMES("surfaces", "surface")))
        settings_return(request, TR("The plan is saved."));
}

static void save_cadence(WebRequest *request) {
    OpCall *call = request_prepare(request, &OPERATION_CLIENT_CADENCE, NULL);
    OP_SET(call, "noCap", bool) = !request_text(request, "monthlyCap");
    const History *history = problems_errors(request->problems) ? NULL : open_client(request, call);
    ClientTracking wanted = {
        (Cadence)MAX(request_choice(request, "cadence", CADENCE_NAMES), 0),
        .checks_site = MAYBE_FROM(history && wants_site_checks(request, history->client))};
    if (history &&
        request_number(request, "monthlyCap", "The cap", 1, INT32_MAX, &wanted.monthly_cap) &&
        check_fresh(request, tracking_text(tracking_of(history->client), request->arena),
                    tracking_text(wanted, request->arena)) &&
        op_run(call))
        settings_return(request, TR("The cadence and the cap are saved."));
}

static void rename_client(WebRequest *request) {
    OpCall *call = request_prepare(request, &OPERATION_CLIENT_RENAME, NULL);
    const History *history = open_client(request, call);
    if (history && check_fresh(request, history->client->name, request_text(request, "name")) &&
        op_run(call))
        settings_return(request, TR("The client is renamed."));
}

/* The request's own cycle may then have another address. */
static void rename_cycle(WebRequest *request) {
    OpCall *call = request_prepare(request, &OPERATION_CYCLE_RENAME, NULL);
    const History *history = open_client(request, call);
    ptrdiff_t position =
        history ? client_find_run(history->client, request_text(request, "cycle")) : -1;
    if ((position >= 0 && !check_fresh(request, history->cycles.items[position].name,
                                       request_text(request, "name"))) ||
        !op_run(call))
        return;
    const ClientResult *client = call->result;
    const char *base = request->handle->base;
    FOR_EACH (cycle, client->runs) {
        g_autofree char *dir = g_build_filename(client->dir, cycle->dir, NULL);
        if (text_equal(cycle->id, request->open_run->run->id))
            base = workspace_add(request->workspace, dir)->base;
    }
    request_redirect(request, arena_printf(request->arena, "%s/settings", base),
                     TR("The cycle is renamed."));
}

static void archive(WebRequest *request) {
    if (request_call(request, &OPERATION_CLIENT_ARCHIVE, NULL))
        settings_return(request, request_text(request, "cycle") ? TR("The cycle is archived.")
                                                                : TR("The client is archived."));
}

static void restore(WebRequest *request) {
    if (request_call(request, &OPERATION_CLIENT_RESTORE, NULL))
        settings_return(request, request_text(request, "cycle") ? TR("The cycle is restored.")
                                                                : TR("The client is restored."));
}

static void take_step(WebRequest *request) {
    static const Button BUTTONS[] = {{"plan", save_plan},
                                     {"cadence", save_cadence},
                                     {"client", rename_client},
                                     {"cycle", rename_cycle},
                                     {"archive", archive},
                                     {"restore", restore},
                                     {"withdraw", settings_withdraw_questions},
                                     {NULL}};
    buttons_press(request, BUTTONS);
}

static void get(WebRequest *request) {
    if (text_equal(request->rest, "brand"))
        settings_brand_get(request);
    else if (text_equal(request->rest, "questions"))
        settings_questions_get(request);
    else if (!*request->rest)
        show(request);
}

static void post(WebRequest *request) {
    if (text_equal(request->rest, "brand"))
        settings_brand_post(request);
    else if (text_equal(request->rest, "questions"))
        settings_questions_post(request);
    else if (!*request->rest)
        take_step(request);
}

/* A preview reads every answer. */
static bool is_long(const WebRequest *request) {
    return text_equal(request->rest, "brand") &&
           (request->is_post || request_text(request, "show"));
}

const Route ROUTE_SETTINGS = {"settings",         TR_LATER("Settings"), .role = ROLE_OWNER,
                              .takes_rest = true, .is_long = is_long,   .get = get,
                              .post = post};
