#include "base/text.h"
#include "ops/results/results.h"

static const Member FIELDS[] = {
    RESULTS_FIELD(periods[BEFORE], "before", &PATH_SHAPE,
                  "the earlier journal or run (default: the run before)"),
    RESULTS_FIELD(periods[AFTER], "after", &PATH_SHAPE,
                  "the later journal or run (default: the run)"),
    FOLDER_FIELDS,
    LABEL_BASIS_FIELD,
    PRESENTATION_FIELDS,
    PAIR_FIELD,
    RESULTS_FIELD(leaves_out_late, "leaveOutLate", &BOOL_SHAPE,
                  "leave out the earlier period's answers from after the later one began",
                  .label = "Leave out the late answers"),
};
static const Shape INPUT = {OBJECT_OF(ResultsInput, FIELDS)};

/* Unless a panel is named, a period that lies in a run is read on that run's panel. */
static LoadedPeriod *load_period(OpCall *call, const char *path, Basis basis) {
    if (call->open_run && text_equal(path, call->run->dir))
        return loaded_period_of_run(call->open_run, basis);
    bool brings_panel = !fs_is_stdin(path) && (!call->named_panel || fs_is_folder(path));
    g_autofree char *dir = brings_panel ? run_locate(path) : NULL;
    g_autoptr(Run) run = dir ? run_open(dir, call->problems) : NULL;
    const char *journal = run_journal_at(path, call->arena, call->problems);
    if (run && panel_is_child(call->panel, run->panel) && run_journal_named(run->dir, journal))
        return loaded_period_of_dir(run->dir, basis, call->job);
    bool meets = !dir || (run && panel_check_same(call->panel, run->panel, run_path(run, RUN_PANEL),
                                                  call->problems));
    return meets ? loaded_period_of_journal(journal, call->panel, basis, false, call->job) : NULL;
}

static ResultsOwner *build(OpCall *call, const ResultsInput *input, ResultsOptions options) {
    LoadedPeriod *before = load_period(call, input->periods[BEFORE], options.basis);
    /* The later journal can then use the memory that checking the earlier one took. */
    if (before && before->loaded)
        observation_set_keep_only_hashes(before->loaded);
    LoadedPeriod *after = load_period(call, input->periods[AFTER], options.basis);
    return results_build_comparison(before, after, options, call->job);
}

/* Fills in the periods that are left to the run. */
static bool find_periods(OpCall *call, const char *named[PERIODS]) {
    if (!op_open(call, PATHS(named[AFTER], named[AFTER] ? named[BEFORE] : NULL)))
        return false;
    if (!named[AFTER] && call->run)
        named[AFTER] = call->run->dir;
    if (!named[BEFORE] && call->run) {
        History *history = OP_OWN(call, history_of_run_whole(call->run, call->job), history_free);
        if (!history)
            return false;
        Cycle *before = history_before(history);
        if (before && !history_open(history, before, call->problems))
            return false;
        named[BEFORE] = before ? before->dir : NULL;
    }
    return (named[BEFORE] && named[AFTER]) ||
           op_refuse(call, NULL,
                     "Two periods are needed.\nName two runs, the earlier first, or two journals "
                     "with " NAME_FIELD("before") " and " NAME_FIELD("after") ".");
}

static bool run(OpCall *call, const void *value, void *result) {
    ResultsInput input = *(const ResultsInput *)value;
    return find_periods(call, input.periods) &&
           results_build_and_save(call, &input, build, "comparisons", result);
}

const Operation OPERATION_COMPARE = {
    "compare",
    "Show what moved between two periods",
    "Only questions answered under the same conditions in both are paired, and each weighs the "
    "same. The change is descriptive: it does not show why the answers changed.",
    .input = &INPUT,
    .result = &SAVED_RESULTS_SHAPE,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_NOTHING,
    .writes = true,
    .is_long = true,
    .run = run,
};
