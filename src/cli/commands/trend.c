#include "cli/report_options.h"

const Command COMMAND_TREND = {
    .operation = &OPERATION_TREND,
    .example = "trend runs/2026-08 runs/2026-09 runs/2026-10",
    RUN_OPERANDS,
    .options = OPTIONS(DIR_OPTION, OUT_OPTIONS, {"basis", "BASIS"}, PRESENTATION_OPTIONS),
    .prepare = report_options_prepare,
    .say = report_options_say,
};
