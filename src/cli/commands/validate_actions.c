#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "workflow/run/actions.h"

/* The journals named, and the run's own as well when the actions are the run's. */
static TextList find_journals(Call *call) {
    TextList named = args_list(call, "observations");
    if (call->run && (!named.count || !args_has(call, "input")))
        return run_journals(call->run, named, call->problems);
    FOR_EACH (path, named)
        *path = run_journal_at(*path, call->arena);
    if (!named.count)
        context_file(call, "observations", RUN_OBSERVATIONS);
    return named;
}

static void run(Call *call) {
    if (!context_open(call, PATHS(args_text(call, "input"), args_text(call, "observations"))))
        return;
    const char *input = context_file(call, "input", RUN_ACTIONS);
    TextList journals = input ? find_journals(call) : (TextList){0};
    g_autoptr(ObservationSet) attempts =
        journals.count ? actions_load_evidence(journals, call->panel, &call->job) : NULL;
    g_autoptr(ActionLog) log =
        attempts ? actions_load(input, call->panel, attempts, &call->job) : NULL;
    if (!log)
        return;
    json_put_int(&call->result, "actions", (int64_t)action_log_count(log));
    say(call, "%s: %s, and no rule is broken.\n", fs_display_name(input),
        COUNTED(action_log_count(log), "action"));
    say_if_sample(call);
}

const Command COMMAND_VALIDATE_ACTIONS = {
    "validate-actions",
    "Check an action journal against its observations",
    "It checks each action's references, subject, steps and dates.",
    "validate-actions --input actions.jsonl --observations before.jsonl --observations after.jsonl",
    .options = OPTIONS(
        {"input", "FILE", "the actions, or - for standard input (default: the run's)", OPTION_PATH},
        {"observations", "FILE", "a journal or run that they refer to",
         OPTION_PATH | OPTION_REPEATS},
        DIR_OPTION, PANEL_OPTION),
    .run = run,
};
