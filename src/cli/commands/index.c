#include "store/index.h"
#include "base/text.h"
#include "cli/context.h"
#include "cli/output.h"
#include "workflow/answers/search.h"
#include "workflow/run/backlog.h"

static void run(Call *call) {
    if (!context_load_run(call))
        return;
    const char *path = run_path(call->run, INDEX_FILE);
    g_autoptr(AnswerSearch) answer_search = answer_search_new(call->open_run);
    if (!answer_search_catch_up(answer_search))
        return;
    if (answer_search_why_in_memory(answer_search)) {
        problems_add(call->problems, RULE_IO, IN_FILE(path),
                     "The index cannot be written: %s.\nClose any program that has it open, and "
                     "check the permissions of it and of its folder.",
                     answer_search_why_in_memory(answer_search));
        return;
    }
    size_t answers =
        captures_count(call->open_run->captures) + backlog_of(call->open_run)->uncaptured;
    size_t observations = observation_set_count(call->open_run->attempts);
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
