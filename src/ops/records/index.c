#include "store/index.h"
#include "ops/records/records.h"
#include "workflow/answers/search.h"
#include "workflow/run/backlog.h"

static const Member MEMBERS[] = {
    MEMBER(IndexResult, index, "index", &TEXT_SHAPE, "the file"),
    MEMBER(IndexResult, answers, "answers", &TALLY_SHAPE, "the answers that it holds"),
    MEMBER(IndexResult, observations, "observations", &TALLY_SHAPE,
           "the observations that it holds"),
};
static const Shape RESULT = {OBJECT_OF(IndexResult, MEMBERS)};

static bool run(OpCall *call, G_GNUC_UNUSED const void *input, void *value) {
    OpenRun *open_run = call->open_run;
    const char *path = run_path(call->run, INDEX_FILE);
    g_autoptr(AnswerSearch) answer_search = answer_search_new(open_run);
    if (!answer_search_catch_up(answer_search))
        return false;
    if (answer_search_why_in_memory(answer_search))
        return problems_add(
            call->problems, RULE_IO, IN_FILE(path),
            "The index cannot be written: %s.\nClose any program that has it open, and "
            "check the permissions of it and of its folder.",
            answer_search_why_in_memory(answer_search));
    size_t answers = captures_count(open_run->captures) + backlog_of(open_run)->uncaptured;
    *(IndexResult *)value =
        (IndexResult){path, (int64_t)answers, (int64_t)observation_set_count(open_run->attempts)};
    return true;
}

const Operation OPERATION_INDEX = {
    "index",
    "Bring index.sqlite up to date, for your own SQL",
    "The file is a copy of the journals, with full-text search. The workbench keeps it up to date "
    "by itself, and it can be deleted at any time.",
    .result = &RESULT,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .is_long = true,
    .run = run,
};
