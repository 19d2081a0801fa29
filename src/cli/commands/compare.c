#include "cli/args.h"
#include "cli/report_options.h"
#include "measure/pairs.h"
#include "ops/input.h"

/* The operands are the periods that no option names, the earlier first. */
static void prepare(Call *call) {
    size_t next = 0;
    for (Side side = BEFORE; side < PERIODS && next < call->operands.count; side++)
        if (!op_given(call->op, SIDE_NAMES[side]))
            op_set_text(call->op, SIDE_NAMES[side], call->operands.items[next++]);
    if (next < call->operands.count)
        args_refuse(call, "More than two periods are named.\nName the earlier and the later. ");
    report_options_prepare(call);
}

const Command COMMAND_COMPARE = {
    .operation = &OPERATION_COMPARE,
    .example = "compare runs/2026-09 runs/2026-10",
    .operands = "[EARLIER_RUN [LATER_RUN]]",
    .operands_most = 2,
    .options = OPTIONS({"before", "FILE"}, {"after", "FILE"}, OUT_OPTIONS, {"basis", "BASIS"},
                       PRESENTATION_OPTIONS, {"pair-unchanged"}, {"leave-out-late"}, DIR_OPTION,
                       PANEL_OPTION),
    .prepare = prepare,
    .say = report_options_say,
};
