#include "cli/operation.h"
#include "cli/output.h"
#include "ops/plan/plan.h"
#include "render/run/run_views.h"

typedef struct {
    const char *why;
    const char *command;  /* without the program's name and the run */
    const char *question; /* to ask by hand, or NULL */
} NextCommand;

static NextCommand advise_capture(Call *call, const Planned *planned, const char *verb) {
    return (NextCommand){arena_printf(call->arena, "%s %s, in a fresh session:", verb,
                                      surface_label(planned->surface)),
                         arena_printf(call->arena,
                                      "capture --prompt %s --surface %s --at now answer.md",
                                      shell_word(call, planned->prompt->id), planned->surface),
                         planned->prompt->text};
}

static NextCommand advise(Call *call, const StatusResult *result) {
    NextStep step = result->next;
    /* With answers that await review, a report is next only once a sample vouches for them. */
    const char *report = result->pending ? "report --basis audited" : "report";
    switch (step.kind) {
    case NEXT_SUBJECT:
        return (NextCommand){"The run tracks no company yet.", "subject add NAME --domain HOST"};
    case NEXT_COLLECT:
        return (NextCommand){"Engines can collect what is due.", "collect"};
    case NEXT_CAPTURE:
        return advise_capture(call, step.attempt, "Ask");
    case NEXT_REVIEW:
        return (NextCommand){
            "Review the answers, in a spreadsheet, or in the browser with `geoloop serve`.",
            "review export"};
    case NEXT_PLAN:
        return (NextCommand){"There is no plan yet. Rivals are added with `geoloop subject add`.",
                             "plan"};
    case NEXT_COLLECT_AGAIN:
        return (NextCommand){"Some attempts failed, and can be tried again.", "collect"};
    case NEXT_CAPTURE_AGAIN:
        return advise_capture(call, step.attempt, "This one failed. Try again on");
    case NEXT_WAIT:
        return (NextCommand){
            arena_printf(call->arena, "Nothing more is due until %s.", DAY_TEXT(step.attempt->day)),
            report};
    case NEXT_REPORT:
        break;
    }
    return (NextCommand){result->pending ? "The random sample is reviewed, and stands for the rest."
                                         : "Nothing is left to collect or review.",
                         report};
}

static void say_status(Call *call, const void *value) {
    const StatusResult *result = value;
    const OpenRun *open_run = call->op->open_run;
    NextCommand advice = advise(call, result);
    const char *next = arena_printf(call->arena, "geoloop %s%s", advice.command, dir_flag(call));
    json_put_text(&call->result, "next", next);

    g_autoptr(GString) table = g_string_new("");
    g_autoptr(Page) page = page_new(output_medium(), table);
    run_views_put_progress(page, &result->progress);
    say(call, "Panel %s, %s.\n", open_run->panel->version,
        COUNTED(open_run->roster->subjects.count, "subject"));
    say_if_sample(call);
    if (table->len)
        say(call, "\n");
    say_rendered(call, table);
    say(call, "\nAwaiting review: %s. In the journal: %s.\n\n%s\n",
        COUNTED((size_t)result->pending, "answer"),
        COUNTED((size_t)result->observations, "observation"), advice.why);
    if (advice.question)
        say(call, "  %s\nSave the answer as answer.md.\n", advice.question);
    say(call, "Next: %s\n", next);
}

const Command COMMAND_STATUS = {
    .operation = &OPERATION_STATUS,
    .example = "status --dir runs/2026-09",
    .say = say_status,
};
