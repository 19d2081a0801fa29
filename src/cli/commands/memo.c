#include "cli/output.h"
#include "cli/report_options.h"
#include "ops/results/results.h"

static void say_memo(Call *call, const void *result) {
    say_if_sample(call);
    say(call,
        "Wrote %s.\nThe figures are filled in. Decisions and business outcomes are left for you.\n",
        ((const SavedResults *)result)->out);
}

const Command COMMAND_MEMO = {
    .operation = &OPERATION_MEMO,
    .example = "memo --dir runs/2026-10 --lang fr",
    .options =
        OPTIONS(DIR_OPTION, {"out"}, {"basis", "BASIS"}, WORDING_OPTIONS, {"pair-unchanged"}),
    .say = say_memo,
};
