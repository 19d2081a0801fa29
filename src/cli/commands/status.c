#include "cli/context.h"
#include "cli/output.h"
#include "render/run/run_views.h"
#include "workflow/review/review.h"
#include "workflow/setup/next_step.h"

typedef struct {
    const char *why;
    const char *command;  /* without the program's name and the run */
    const char *question; /* to ask by hand, or NULL */
} Advice;

static Advice advise_capture(Call *call, const Planned *planned, const char *verb) {
    return (Advice){arena_printf(call->arena, "%s %s, in a fresh session:", verb,
                                 surface_label(planned->surface)),
                    arena_printf(call->arena, "capture --prompt %s --surface %s --at now answer.md",
                                 shell_word(call, planned->prompt->id), planned->surface),
                    planned->prompt->text};
}

static Advice advise(Call *call, NextStep step) {
    switch (step.kind) {
    case NEXT_SUBJECT:
        return (Advice){"The run tracks no company yet.", "subject add NAME --domain HOST"};
    case NEXT_COLLECT:
        return (Advice){"Engines can collect what is due.", "collect"};
    case NEXT_CAPTURE:
        return advise_capture(call, step.attempt, "Ask");
    case NEXT_REVIEW:
        return (Advice){
            "Review the answers, in a spreadsheet, or in the browser with `geoloop serve`.",
            "review export"};
    case NEXT_PLAN:
        return (Advice){"There is no plan yet. Rivals are added with `geoloop subject add`.",
                        "plan"};
    case NEXT_COLLECT_AGAIN:
        return (Advice){"Some attempts failed, and can be tried again.", "collect"};
    case NEXT_CAPTURE_AGAIN:
        return advise_capture(call, step.attempt, "This one failed. Try again on");
    case NEXT_WAIT:
        return (Advice){
            arena_printf(call->arena, "Nothing more is due until %s.", DAY_TEXT(step.attempt->day)),
            "report"};
    case NEXT_REPORT:
        break;
    }
    return (Advice){"Nothing is left to collect or review.", "report"};
}

static void put_work(JsonWriter *json, Work work) {
    json_put_int(json, "planned", work.planned);
    json_put_int(json, "captured", work.captured);
    json_put_int(json, "failed", work.failed);
    json_put_int(json, "due", work.due);
    json_put_int(json, "outsidePlan", work.extra);
}

static void put_works(JsonWriter *json, Work questions, Work controls) {
    put_work(json, questions);
    json_open_object(json, "controls");
    put_work(json, controls);
    json_close_object(json);
}

static void put_progress(JsonWriter *json, const Progress *progress) {
    put_works(json, progress->questions, progress->controls);
    json_open_list(json, "surfaces");
    FOR_EACH (work, progress->surfaces) {
        json_open_object(json, NULL);
        json_put_text(json, "surface", work->surface);
        put_works(json, work->questions, work->controls);
        json_close_object(json);
    }
    json_close_list(json);
}

static void run(Call *call) {
    if (!context_load_run(call))
        return;
    const OpenRun *open_run = call->open_run;
    Progress progress = next_step_progress(open_run, call->arena);
    size_t pending = review_count_pending(open_run);
    Advice advice = advise(call, next_step_of(open_run, &progress));
    const char *next =
        arena_printf(call->arena, "geoloop %s%s", advice.command, context_dir_flag(call));
    put_progress(&call->result, &progress);
    json_put_int(&call->result, "pending", (int64_t)pending);
    json_put_int(&call->result, "observations", (int64_t)observation_set_count(open_run->attempts));
    json_put_text(&call->result, "next", next);

    g_autoptr(GString) table = g_string_new("");
    g_autoptr(Page) page = page_new(output_medium(), table);
    run_views_put_progress(page, &progress);
    say(call, "Panel %s, %s.\n", open_run->panel->version,
        COUNTED(open_run->roster->subjects.count, "subject"));
    say_if_sample(call);
    if (table->len)
        say(call, "\n");
    say_rendered(call, table);
    say(call, "\nAwaiting review: %s. In the journal: %s.\n\n%s\n", COUNTED(pending, "answer"),
        COUNTED(observation_set_count(open_run->attempts), "observation"), advice.why);
    if (advice.question)
        say(call, "  %s\nSave the answer as answer.md.\n", advice.question);
    say(call, "Next: %s\n", next);
}

const Command COMMAND_STATUS = {
    "status",
    "Show how far the run has come, and what to do next",
    "Failed counts the planned attempts that were tried and have no answer yet.",
    "status --dir runs/2026-09",
    .options = OPTIONS(DIR_OPTION),
    .run = run,
};
