#include "cli/report_options.h"

const Command COMMAND_REPORT = {
    .operation = &OPERATION_REPORT,
    .summary = "Write the report: how often, how sure, who wins instead, and what moved",
    .example = "report --dir runs/2026-09 --title 'September review' --lang fr",
    .options = OPTIONS(DIR_OPTION, {"input", "FILE"}, OUT_OPTIONS, {"basis", "BASIS"}, {"brief"},
                       PRESENTATION_OPTIONS, {"pair-unchanged"}, PANEL_OPTION),
    .prepare = report_options_prepare,
    .say = report_options_say,
};
