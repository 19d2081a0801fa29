#include "cli/context.h"
#include "cli/report_options.h"

static void run(Call *call) {
    TextList dirs = context_run_dirs(call);
    g_autoptr(ResultsOwner) owner =
        dirs.count ? results_build_trend(dirs, report_options_results(call), &call->job) : NULL;
    ReportOptions report_options;
    if (owner && context_use_run(call, owner->results.records.items[0].dir) &&
        report_options_read(call, "trends", &report_options))
        report_options_save(call, &report_options, g_steal_pointer(&owner));
}

const Command COMMAND_TREND = {
    "trend",
    "Show the rates over several cycles",
    "One run stands for itself and the cycles before it. A change of model, panel or conditions "
    "breaks the line, and a cycle with no answer is a gap.",
    "trend runs/2026-08 runs/2026-09 runs/2026-10",
    .operands = "[RUN…]",
    .operands_most = SIZE_MAX,
    .options = OPTIONS(DIR_OPTION, OUT_OPTIONS, LABEL_BASIS_OPTION, PRESENTATION_OPTIONS),
    .run = run,
};
