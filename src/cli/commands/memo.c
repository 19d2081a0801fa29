#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "cli/report_options.h"

static void run(Call *call) {
    Presentation presentation;
    if (!args_check_file(call, "out") || !context_load_run(call) ||
        !report_options_presentation(call, &presentation))
        return;
    ResultsOptions options = report_options_results(call);
    g_autoptr(ResultsOwner) owner = results_build_report(
        loaded_period_of_run(call->open_run, options.basis), options, &call->job);
    if (!owner)
        return;
    g_autoptr(GString) text = g_string_new("");
    render_memo(&owner->results, presentation, text);
    const char *out = context_output(call, "memos", ".md");
    if (!fs_publish_bytes(out, FS_CREATE, text->str, text->len, call->problems))
        return;
    json_put_text(&call->result, "out", out);
    say_if_sample(call);
    say(call,
        "Wrote %s.\nThe figures are filled in. Decisions and business outcomes are left for you.\n",
        out);
}

const Command COMMAND_MEMO = {
    "memo",
    "Draft the monthly decision memo",
    "It is a new Markdown file with the measured figures and the open actions. The run's own blank "
    "memo is not touched.",
    "memo --dir runs/2026-10 --lang fr",
    .options = OPTIONS(
        DIR_OPTION, {"out", "FILE", "the file to make (default: in the run's memos/)", OPTION_PATH},
        ANY_BASIS_OPTION, WORDING_OPTIONS, PAIR_OPTION),
    .run = run,
};
