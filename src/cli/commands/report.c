#include "cli/args.h"
#include "cli/context.h"
#include "cli/report_options.h"

static void run(Call *call) {
    if (!context_open(call, PATHS(args_text(call, "input"))))
        return;
    const char *input = context_file(call, "input", RUN_OBSERVATIONS);
    ResultsOptions options = report_options_results(call);
    ReportOptions report_options;
    if (input && report_options_read(call, "reports", &report_options))
        report_options_save(call, &report_options,
                            results_build_report(loaded_period_of_journal(
                                                     input, call->panel, options.basis, &call->job),
                                                 options, &call->job));
}

const Command COMMAND_REPORT = {
    "report",
    "Write the report: how often, how sure, who wins instead, and what moved",
    "It writes report.html, report.md and report.json. Every rate has its count, denominator and "
    "range, and failed attempts enter none. A run's page takes in the cycles before it, and its "
    "actions.",
    "report --dir runs/2026-09 --title 'September review' --lang fr",
    .options = OPTIONS(DIR_OPTION, INPUT_OPTION, OUT_OPTIONS, ANY_BASIS_OPTION,
                       PRESENTATION_OPTIONS, PAIR_OPTION, PANEL_OPTION),
    .run = run,
};
