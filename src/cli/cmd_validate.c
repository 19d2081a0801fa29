#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "workflow/observations.h"

static void run(Call *call) {
    if (!context_open(call, PATHS(args_text(call, "input"))))
        return;
    const char *input = context_file(call, "input", RUN_OBSERVATIONS);
    g_autoptr(Attempts) attempts =
        input ? observations_load(PATHS(input), call->panel, &call->job) : NULL;
    if (!attempts)
        return;
    json_put_int(&call->result, "records", (int64_t)attempts_count(attempts));
    say(call, "%s: %s, and no rule is broken (panel %s).\n", fs_display_name(input),
        COUNTED(attempts_count(attempts), "record"), call->panel->version);
    say_if_sample(call);
}

const Command COMMAND_VALIDATE = {
    "validate",
    "Check observations against every rule",
    "The file may hold one record a line, or be one JSON object or list, in UTF-8 or UTF-16. "
    "This cannot tell whether the evidence is genuine: that is the reviewer's part.",
    "validate --input reviewed.jsonl",
    .options =
        OPTIONS({"input", "FILE",
                 "the records, or - for standard input (default: the run's journal)", OPTION_PATH},
                DIR_OPTION, PANEL_OPTION),
    .run = run,
};
