#include "store/index.h"
#include "base/text.h"
#include "cli/context.h"
#include "cli/output.h"
#include "workflow/answers/search.h"
#include "workflow/run/backlog.h"

static void run(Call *call) {
    if (!context_open_study(call))
        return;
    const char *path = run_path(call->run, INDEX_FILE);
    g_autoptr(Catalogue) catalogue = catalogue_new(call->study);
    if (!catalogue_catch_up(catalogue))
        return;
    if (catalogue_exile(catalogue)) {
        problems_add(call->problems, RULE_IO, IN_FILE(path),
                     "The index cannot be written: %s.\nClose any program that has it open, and "
                     "check the permissions of it and of its folder.",
                     catalogue_exile(catalogue));
        return;
    }
    size_t answers = captures_count(call->study->captures) + backlog_of(call->study)->uncaptured;
    size_t observations = attempts_count(call->study->attempts);
    json_put_text(&call->result, "index", path);
    json_put_int(&call->result, "answers", (int64_t)answers);
    json_put_int(&call->result, "observations", (int64_t)observations);
    say_if_sample(call);
    say(call, "%s holds %s and %s.\n", path, COUNTED(answers, "answer"),
        COUNTED(observations, "observation"));
}

const Command COMMAND_INDEX = {
    "index",
    "Bring index.sqlite up to date, for your own SQL",
    "The file is a copy of the journals, with full-text search. The workbench keeps it up to date "
    "by itself, and it can be deleted at any time.",
    "index --dir run",
    .options = OPTIONS(DIR_OPTION),
    .run = run,
};
