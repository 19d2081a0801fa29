#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "workflow/run/observations.h"

static void run(Call *call) {
    const char *input = args_text(call, "input");
    if (!args_check_file(call, "log") || !context_open(call, PATHS(args_text(call, "log"), input)))
        return;
    const char *log = context_file(call, "log", RUN_OBSERVATIONS);
    if (log && fs_is_folder(log)) {
        args_refuse(call, "--log is %s, but must be a file.\nFor a run, use --dir. ", QUOTE(log));
        return;
    }
    g_autoptr(RecordInput) source = log ? record_input_open_input(input, call->problems) : NULL;
    Import import = {.skip_existing = args_has(call, "skip-existing")};
    if (!source || !observations_import(log, source, call->panel, &import, &call->job))
        return;
    json_put_int(&call->result, "imported", (int64_t)import.imported);
    json_put_int(&call->result, "skipped", (int64_t)import.skipped);
    json_put_int(&call->result, "total", (int64_t)import.total);
    say(call, "Imported %s into %s, which now holds %s.\n", COUNTED(import.imported, "record"), log,
        NUMBER(import.total));
    if (import.skipped)
        say(call, "Passed over %s that it already held.\n", COUNTED(import.skipped, "record"));
    say_if_sample(call);
}

const Command COMMAND_IMPORT = {
    "import",
    "Add reviewed observations to a journal",
    "They are checked together with the journal, and then all are added or none. A second "
    "import waits its turn, and an interrupted one leaves the journal as it was.",
    "import --input reviewed.jsonl --dir runs/2026-09",
    .options = OPTIONS(
        {"input", "FILE", "the records, or - for standard input", OPTION_REQUIRED | OPTION_PATH},
        {"log", "FILE", "the journal, made if missing (default: the run's)", OPTION_PATH},
        {"skip-existing", NULL, "pass over records that the journal holds unchanged"}, DIR_OPTION,
        PANEL_OPTION),
    .run = run,
};
