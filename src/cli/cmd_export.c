#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "workflow/exports.h"

#include <errno.h>
#include <unistd.h>

static void save(Call *call, const Export *export, const char *out) {
    if (!export_save(export, out, call->problems))
        return;
    json_put_text(&call->result, "out", out);
    json_put_int(&call->result, "records", (int64_t) export->records);
    say(call, "Wrote %s: %s.\n", out, COUNTED(export->records, "record"));
    say_if_sample(call);
}

static void run(Call *call) {
    const ExportFormat *format = &EXPORT_FORMATS[args_choice(call, "format", 0)];
    bool printed = fs_is_stdin(args_text_or(call, "out", ""));
    if (printed && call->json) {
        args_refuse(call, "--out - and --json both need standard output.\nLeave one out. ");
        return;
    }
    g_autoptr(Series) series = args_check_file(call, "out") ? context_open_series(call) : NULL;
    g_autoptr(Export) export = series ? export_new(series, format) : NULL;
    if (!export)
        return;
    if (!printed)
        save(call, export, context_output(call, "exports", format->ending));
    else if (!spool_write_to(export->bytes, STDOUT_FILENO) && errno != EPIPE)
        fs_fail(call->problems, "write to", "standard output");
}

const Command COMMAND_EXPORT = {
    "export",
    "Write a run's records for other programs",
    "serp is one record for each Google search, keyword one for each subject's history on a "
    "question, and evidence one for each capture with its sources. `geoloop schema` describes "
    "them.",
    "export --format keyword runs/2026-09 runs/2026-10",
    .operands = "[RUN…]",
    .operands_most = SIZE_MAX,
    .options =
        OPTIONS({"format", "FORMAT", "what to write", OPTION_REQUIRED, EXPORT_FORMAT_NAMES},
                {"out", "FILE", "the file to make, or - to print it (default: in the latest run)",
                 OPTION_PATH},
                DIR_OPTION),
    .run = run,
};
