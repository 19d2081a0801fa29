#include "ops/results/results.h"

static const Member FIELDS[] = {
    JOURNAL_FIELD, FOLDER_FIELDS, ANY_BASIS_FIELD, PRESENTATION_FIELDS, PAIR_FIELD, BRIEF_FIELD,
};
static const Shape INPUT = {OBJECT_OF(ResultsInput, FIELDS)};

static const char *journal_of(OpCall *call, const ResultsInput *input) {
    return op_path_or_run_file(call, input->journal, "input", RUN_OBSERVATIONS);
}

static ResultsOwner *build(OpCall *call, const ResultsInput *input, ResultsOptions options) {
    LoadedPeriod *period =
        call->open_run && !input->journal
            ? loaded_period_of_run(call->open_run, options.basis)
            : loaded_period_of_journal(journal_of(call, input), call->panel, options.basis,
                                       !options.rates_only, call->job);
    return results_build_report(period, options, call->job);
}

static bool run(OpCall *call, const void *value, void *result) {
    const ResultsInput *input = value;
    return op_open(call, PATHS(input->journal)) && journal_of(call, input) &&
           results_build_and_save(call, input, build, "reports", result);
}

const Operation OPERATION_REPORT = {
    "report",
    "Write the report",
    "It writes report.html, report.md and report.json. Every rate has its count, denominator and "
    "range, and failed attempts enter none. A run's page takes in the cycles before it, and its "
    "actions.",
    .input = &INPUT,
    .result = &SAVED_RESULTS_SHAPE,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_NOTHING,
    .writes = true,
    .is_long = true,
    .run = run,
};
