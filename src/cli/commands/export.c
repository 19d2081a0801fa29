#include "ops/results/export.h"
#include "cli/args.h"
#include "cli/output.h"
#include "cli/report_options.h"

#include <errno.h>
#include <unistd.h>

static void prepare(Call *call) {
    if (call->json && fs_is_stdin(args_text_or(call, "out", "")))
        args_refuse(call, "--out - and --json both need standard output.\nLeave one out. ");
}

static void say_tables(Call *call, const Exported *exported) {
    say(call, "Wrote in %s:\n", exported->out);
    for (ExportTable table = 0; table < EXPORT_TABLES; table++)
        say(call, "  %s%s: %s\n", EXPORT_TABLE_NAMES[table],
            text_equal(args_text(call, "format"), "csv") ? ".csv" : "",
            COUNTED((size_t)exported->rows->counts[table], "row"));
}

static void say_exported(Call *call, const void *result) {
    const Exported *exported = result;
    if (exported->unsaved) {
        if (!spool_write_to(exported->unsaved, STDOUT_FILENO) && errno != EPIPE)
            fs_fail(call->problems, "write to", "standard output");
        return;
    }
    if (exported->rows)
        say_tables(call, exported);
    else
        say(call, "Wrote %s: %s.\n", exported->out, COUNTED((size_t)exported->records, "record"));
    say_if_sample(call);
}

const Command COMMAND_EXPORT = {
    .operation = &OPERATION_EXPORT,
    .example = "export --format keyword runs/2026-09 runs/2026-10",
    RUN_OPERANDS,
    .options = OPTIONS({"format", "FORMAT"}, {"out", "FILE"}, DIR_OPTION, {"input", "FILE"},
                       {"basis", "BASIS"}, {"subject", "ID"}, PANEL_OPTION),
    .prepare = prepare,
    .say = say_exported,
};
