#include "ops/results/results.h"

static const Member FIELDS[] = {RUNS_FIELD, FOLDER_FIELDS, LABEL_BASIS_FIELD, PRESENTATION_FIELDS};
static const Shape INPUT = {OBJECT_OF(ResultsInput, FIELDS)};

static ResultsOwner *build(OpCall *call, const ResultsInput *input, ResultsOptions options) {
    /* The workbench leads to each cycle's own list of answers, so it needs none loaded. */
    options.rates_only |= input->only_views;
    if (!input->runs.count)
        return results_build_trend_until(loaded_period_of_run(call->open_run, options.basis),
                                         options, call->job);
    TextList dirs = results_run_dirs(call, input);
    g_autoptr(ResultsOwner) owner =
        dirs.count ? results_build_trend(dirs, options, call->job) : NULL;
    return owner && op_open_run_at(call, owner->results.records.items[0].dir)
               ? g_steal_pointer(&owner)
               : NULL;
}

static bool run(OpCall *call, const void *value, void *result) {
    const ResultsInput *input = value;
    return (input->runs.count || op_load_run(call)) &&
           results_build_and_save(call, input, build, "trends", result);
}

const Operation OPERATION_TREND = {
    "trend",
    "Show the rates over several cycles",
    "One run stands for itself and the cycles before it. A change of model, panel or conditions "
    "breaks the line, and a cycle with no answer is a gap.",
    .input = &INPUT,
    .result = &SAVED_RESULTS_SHAPE,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_NOTHING,
    .writes = true,
    .is_long = true,
    .run = run,
};
