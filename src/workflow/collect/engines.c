#include "workflow/collect/engines.h"

#include "base/text.h"
#include "sources/common/service.h"

static bool check_holds_no_key(const Engine *engine, const char *new_key, Problems *problems) {
    g_autoptr(Keys) keys = keys_load(NULL, problems);
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(json_t) extra = service_extra(engine);
    shape_write_line(text, &ENGINE_SHAPE, engine);
    keys_learn(keys, new_key);
    bool holds = keys_appear_in(keys, engine, text->str);
    for (void *at = json_object_iter(extra); at; at = json_object_iter_next(extra, at))
        holds |= engine_is_key_name(json_object_iter_key(at));
    return !holds ||
           problems_add(problems, RULE_ENGINE_SETTINGS, NOWHERE,
                        "These settings hold a key, and would put it in the run.\n"
                        "Leave it out: a key is entered by itself, and kept outside the run.");
}

bool engine_check_usable(const Engine *engine, const Panel *panel, const char *new_key,
                         Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    Service service;
    return check_holds_no_key(engine, new_key, problems) &&
           shape_check(&ENGINE_SHAPE, engine, &(Check){problems, .arena = arena}) &&
           service_prepare(&service, engine, panel, NULL, problems) &&
           (!new_key || keys_check_address(engine, problems));
}

/* Takes the engine out of the settings, and an API's surface out of the plan, where nobody could
 * capture it by hand. */
static void drop(Settings *settings, const char *name, const char *kept_surface) {
    const Engine *old = engines_find(settings->engines, name);
    Engines engines = {0};
    FOR_EACH (engine, settings->engines)
        if (engine != old)
            *LIST_ADD(settings->arena, engines) = *engine;
    settings->engines = engines;
    if (!old || !settings->plan || !surface_is_api(old->surface) ||
        text_equal(old->surface, kept_surface))
        return;
    TextList surfaces = {0};
    FOR_EACH (surface, settings->plan->surfaces)
        if (!text_equal(*surface, old->surface))
            *LIST_ADD(settings->arena, surfaces) = *surface;
    settings->plan->surfaces = surfaces;
}

bool engines_save(OpenRun *open_run, Engine engine, const char *new_key) {
    Settings *settings = open_run->settings;
    Problems *problems = open_run->job->problems;
    const Adapter *adapter = adapter_named(engine.adapter);
    if (adapter && !engine.surface)
        engine.surface = adapter->surfaces ? adapter->surfaces[0]
                                           : arena_printf(settings->arena, "api/%s/%s",
                                                          adapter->name, engine.name);
    if (!engine_check_usable(&engine, open_run->panel, new_key, problems))
        return false;
    drop(settings, engine.name, engine.surface);
    *LIST_ADD(settings->arena, settings->engines) = engine;
    if (!settings->plan) {
        settings->plan = ARENA_NEW(settings->arena, Plan, 1);
        *settings->plan = plan_default(time_day(open_run->job->now), settings->arena);
        settings->plan->surfaces.count = 0;
    }
    return open_run_save_settings(open_run);
}

bool engines_remove(OpenRun *open_run, const char *name) {
    if (!engines_check_find(open_run->settings->engines, name,
                            &(Check){open_run->job->problems, .arena = open_run->settings->arena}))
        return false;
    drop(open_run->settings, name, NULL);
    return open_run_save_settings(open_run);
}

LiveAttempt *engines_try(const Service *service, const Panel *panel, const Prompt *prompt,
                         RequestBudget *budget, size_t *requests, const Job *job) {
    static const char TASK[] = "Waiting for the service";
    g_autoptr(HttpPool) pool = http_pool_new();
    g_autoptr(LiveAttempt) live_attempt = live_attempt_new(service, prompt);
    for (bool more = true; more && request_budget_reserve(budget); ++*requests) {
        g_autoptr(HttpReply) reply = NULL;
        request_budget_spend(budget);
        live_attempt_send(live_attempt, pool, NULL);
        while (!reply && job_advance(job, TASK, 0, 1))
            reply = http_wait(pool, MICROS_A_SECOND / 5);
        if (!reply)
            return NULL;
        more = live_attempt_receive(live_attempt, reply);
    }
    if (!*requests)
        return NULL;
    job_tell_progress(job, TASK, 1, 1);
    live_attempt_conclude(live_attempt, panel);
    return g_steal_pointer(&live_attempt);
}
