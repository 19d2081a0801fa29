#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "cli/saving.h"
#include "workflow/measured.h"

static void run(Call *call) {
    if (!context_open(call, PATHS(args_text(call, "input"))))
        return;
    const char *input = context_file(call, "input", RUN_OBSERVATIONS);
    const char *out = input ? saving_folder(call, "reports") : NULL;
    g_autoptr(Measured) measured =
        out ? measured_load(input, call->panel, args_choice(call, "basis", BASIS_REVIEWED),
                            &call->job)
            : NULL;
    g_autoptr(Report) report = measured ? report_new(measured->attempts) : NULL;
    if (!report || !results_save_report(report, out, saving_format(call), call->problems))
        return;
    g_autoptr(GString) headline = g_string_new("");
    render_report_headline(report, output_medium(), headline);
    saving_announce(call, headline, out, "report");
}

const Command COMMAND_REPORT = {
    "report",
    "Count one period's mentions, recommendations, citations and ranks",
    "It writes report.html, report.md and report.json. Every rate has its count and "
    "denominator, and failed attempts enter none.",
    "report --dir runs/2026-09",
    .options = OPTIONS(
        DIR_OPTION,
        {"input", "FILE", "a journal, or - for standard input (default: the run's)", OPTION_PATH},
        OUT_OPTION, FORMAT_OPTION, BASIS_OPTION, PANEL_OPTION),
    .run = run,
};
