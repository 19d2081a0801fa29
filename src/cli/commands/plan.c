#include "cli/args.h"
#include "cli/context.h"
#include "cli/forecast.h"
#include "cli/output.h"
#include "render/run/run_views.h"
#include "workflow/setup/planning.h"

static bool changes_plan(const Call *call) {
    static const char *const SETTINGS[] = {"surface", "sessions", "days", "start", "seed", NULL};
    FOR_EACH (given, call->given)
        if (g_strv_contains(SETTINGS, given->option->name))
            return true;
    return !call->open_run->settings->plan;
}

static bool save(Call *call) {
    int64_t seed = 0;
    PlanChange change = {args_has(call, "surface") ? args_list(call, "surface") : (TextList){0},
                         .start = args_text(call, "start"),
                         .seed = args_has(call, "seed") ? &seed : NULL};
    return args_number(call, "sessions", 1, PLAN_SESSIONS_MAX, &change.sessions) &&
           args_number(call, "days", 1, PLAN_DAYS_MAX, &change.days) &&
           args_number(call, "seed", 0, INT32_MAX, &seed) && planning_save(call->open_run, &change);
}

static void put_attempts(JsonWriter *json, PlannedList attempts) {
    json_open_list(json, "attempts");
    FOR_EACH (planned, attempts) {
        json_open_object(json, NULL);
        json_put_text(json, "day", DAY_TEXT(planned->day));
        json_put_text(json, "surface", planned->surface);
        json_put_text(json, "promptId", planned->prompt->id);
        json_put_int(json, "sessionNumber", planned->session_number);
        json_close_object(json);
    }
    json_close_list(json);
}

static void describe(Call *call, const Plan *plan, Design design) {
    size_t controls = 0;
    FOR_EACH (prompt, call->panel->prompts)
        controls += prompt_is_control(prompt);
    size_t questions = call->panel->prompts.count - controls;
    size_t each = plan->surfaces.count * (size_t)plan->sessions;
    g_autofree char *surfaces = text_list_join(plan->surfaces, ", ");
    json_put_int(&call->result, "planned", (int64_t)(questions * each));
    json_put_int(&call->result, "plannedControls", (int64_t)(controls * each));
    say(call, "%s: %s × %s × %s, over %s from %s.\n", COUNTED(questions * each, "planned attempt"),
        COUNTED(questions, "question"), COUNTED(plan->surfaces.count, "surface"),
        COUNTED((size_t)plan->sessions, "session"), COUNTED((size_t)plan->days, "day"),
        plan->start);
    if (controls)
        say(call, "Counted apart: %s at %s.\n", COUNTED(controls * each, "attempt"),
            COUNTED(controls, "identity control"));
    say(call, "Surfaces: %s.\nA plan enters no denominator: only what is observed does.\n",
        surfaces);
    design.questions = (uint32_t)questions;
    design.sessions = (uint32_t)plan->sessions;
    forecast_say(call, design, plan->surfaces.count);
}

static void run(Call *call) {
    Design design;
    if (!forecast_read(call, &design) || !context_load_run(call) ||
        (changes_plan(call) && !save(call)))
        return;
    const Plan *plan = call->open_run->settings->plan;
    shape_write(&call->result, "plan", &PLAN_OR_NULL_SHAPE, (const void *)&plan);
    if (args_has(call, "list")) {
        PlannedList attempts = plan_lay_out(plan, call->panel, call->arena);
        g_autoptr(GString) out = g_string_new("");
        g_autoptr(Page) page = page_new(output_medium(), out);
        run_views_put_planned(page, attempts);
        put_attempts(&call->result, attempts);
        say_rendered(call, g_string_append_c(out, '\n'));
    }
    say_if_sample(call);
    describe(call, plan, design);
    say(call, "Next: geoloop status%s\n", context_dir_flag(call));
}

const Command COMMAND_PLAN = {
    "plan",
    "Lay out what to ask, where and when",
    "Questions × surfaces × independent sessions, spread over days in a seeded order. Run again, "
    "it shows the plan, or changes what you name and keeps every capture. It also says what size "
    "of change the plan can show.",
    "plan --surface chatgpt_search --surface perplexity --sessions 2",
    .options = OPTIONS({"surface", "SURFACE",
                        "where to ask (default: chatgpt_search, perplexity, google_ai_mode and "
                        "google_ai_overviews)",
                        OPTION_REPEATS},
                       {"sessions", "N", "independent repeats of each question (default: 3)"},
                       {"days", "N", "days to spread them over (default: 6)"},
                       {"start", "DAY", "the first day, like 2026-09-10 (default: today, in UTC)"},
                       {"seed", "N", "fixes the order (default: 1)"},
                       {"list", NULL, "show every attempt"}, FORECAST_OPTIONS, DIR_OPTION),
    .run = run,
};
