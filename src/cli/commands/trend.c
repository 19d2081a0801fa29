#include "cli/context.h"
#include "cli/report_options.h"

static void run(Call *call) {
    TextList dirs = context_run_dirs(call);
    g_autoptr(Gathered) gathered =
        dirs.count ? gather_trend(dirs, saving_inquiry(call), &call->job) : NULL;
    Saving saving;
    if (gathered && context_use_run(call, gathered->dossier.records.items[0].dir) &&
        saving_begin(call, "trends", &saving))
        saving_finish(call, &saving, g_steal_pointer(&gathered));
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
