#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "store/journal.h"

static void repair_one(Call *call, const char *log) {
    Repair repair = {0};
    bool done = run_check_format_beside(log, call->problems) &&
                journal_repair(log, &repair, call->problems);
    g_autofree char *kept_in = repair.kept_in;
    if (!done)
        return;
    json_open_object(&call->result, NULL);
    json_put_text(&call->result, "log", log);
    json_put_bool(&call->result, "recovered", repair.recovered);
    json_put_text(&call->result, "keptIn", kept_in);
    json_close_object(&call->result);
    if (repair.partial)
        say(call,
            "%s: an unfinished append may have left some of its records. All of them are kept in "
            "%s.cut-pending.\nRun that command again; for an import, add --skip-existing.\n",
            log, log);
    else if (repair.recovered)
        say(call, "%s: cleared an append that was never finished. Run that command again.\n", log);
    if (kept_in)
        say(call, "%s: moved its last %s to %s. Any whole record there can be imported again.\n",
            log, COUNTED((size_t)repair.bytes, "byte"), kept_in);
    if (!repair.recovered && !kept_in)
        say(call, "%s: nothing to repair; it does not end in a cut-off line.\n", log);
}

static void run(Call *call) {
    const char *log = args_text(call, "log");
    if (!(log ? args_check_file(call, "log") : context_open_run(call)))
        return;
    json_open_list(&call->result, "journals");
    if (log) {
        repair_one(call, log);
    } else {
        FOR_EACH (file, RUN_FILES)
            if (file->journal && fs_exists(run_path(call->run, file->name)))
                repair_one(call, run_path(call->run, file->name));
    }
    json_close_list(&call->result);
}

const Command COMMAND_REPAIR = {
    "repair",
    "Move a journal's cut-off last line aside",
    "geoloop undoes its own unfinished appends by itself. This is for a line that another program "
    "left half written. Nothing is deleted: the piece goes to a file beside the journal.",
    "repair --log runs/2026-09/observations.jsonl",
    .options = OPTIONS({"log", "FILE", "the journal (default: each of the run's)", OPTION_PATH},
                       DIR_OPTION),
    .run = run,
};
