#include "ops/results/results.h"
#include "workflow/report/draft_memo.h"

static const Member FIELDS[] = {
    RESULTS_FIELD(out, "out", &OUT_FILE_SHAPE, "the file to make (default: in the run's memos/)"),
    ANY_BASIS_FIELD,
    WORDING_FIELDS,
    PAIR_FIELD,
};
static const Shape INPUT = {OBJECT_OF(ResultsInput, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(SavedResults, out, "out", &TEXT_SHAPE, "the file that was made", .label = "File"),
};
static const Shape RESULT = {OBJECT_OF(SavedResults, MEMBERS)};

static bool run(OpCall *call, const void *value, void *result) {
    const ResultsInput *input = value;
    SavedResults *saved = result;
    if (!results_read_presentation(call, input, &saved->presentation))
        return false;
    g_autoptr(ResultsOwner) owner = results_build_report(
        loaded_period_of_run(call->open_run, input->basis), results_options_of(input), call->job);
    if (!owner)
        return false;
    g_autoptr(GString) text = g_string_new("");
    if (!draft_memo(owner, saved->presentation, text, call->job))
        return false;
    saved->out = op_output_path(call, input->out, "memos", ".md");
    return fs_publish_bytes(saved->out, FS_CREATE, text->str, text->len, call->problems);
}

const Operation OPERATION_MEMO = {
    "memo",
    "Draft the monthly decision memo",
    "It is a new Markdown file with the measured figures and the open actions. The run's own blank "
    "memo is not touched.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .is_long = true,
    .run = run,
};
