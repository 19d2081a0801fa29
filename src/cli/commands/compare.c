#include "cli/args.h"
#include "cli/context.h"
#include "cli/report_options.h"

/* Each period as the user named it: a run, or a journal. The later may be left to the context. */
static bool name_periods(Call *call, const char *named[PERIODS]) {
    size_t next = 0;
    for (Side side = BEFORE; side < PERIODS; side++) {
        named[side] = args_text(call, SIDE_NAMES[side]);
        if (!named[side] && next < call->operands.count)
            named[side] = call->operands.items[next++];
    }
    return next == call->operands.count ||
           args_refuse(call, "More than two periods are named.\nName the earlier and the later. ");
}

/* Unless a panel is named, a period that lies in a run brings that run's panel to the meeting. */
static LoadedPeriod *load_period(Call *call, const char *path, Basis basis) {
    bool brings_panel = !fs_is_stdin(path) && (!args_has(call, "panel") || fs_is_folder(path));
    g_autofree char *dir = brings_panel ? run_locate(path) : NULL;
    g_autoptr(Run) run = dir ? run_open(dir, call->problems) : NULL;
    const char *journal = run_journal_at(path, call->arena);
    if (run && panel_is_child(call->panel, run->panel) && run_journal_named(dir, journal))
        return loaded_period_of_dir(dir, basis, &call->job);
    bool meets = !dir || (run && panel_check_same(call->panel, run->panel, run_path(run, RUN_PANEL),
                                                  call->problems));
    return meets ? loaded_period_of_journal(journal, call->panel, basis, &call->job) : NULL;
}

static bool find_periods(Call *call, const char *named[PERIODS]) {
    if (!name_periods(call, named) ||
        !context_open(call, PATHS(named[AFTER], named[AFTER] ? named[BEFORE] : NULL)))
        return false;
    if (!named[AFTER] && call->run)
        named[AFTER] = call->run->dir;
    if (!named[BEFORE] && call->run)
        named[BEFORE] = call->run->previous;
    if (!named[BEFORE] || !named[AFTER])
        return args_refuse(call,
                           "Two periods are needed.\nName two runs, the earlier first, or two "
                           "journals with --before and --after. ");
    return true;
}

static void run(Call *call) {
    const char *named[PERIODS] = {0};
    ResultsOptions options = report_options_results(call);
    ReportOptions report_options;
    if (!find_periods(call, named) || !report_options_read(call, "comparisons", &report_options))
        return;
    LoadedPeriod *before = load_period(call, named[BEFORE], options.basis);
    LoadedPeriod *after = load_period(call, named[AFTER], options.basis);
    report_options_save(call, &report_options,
                        results_build_comparison(before, after, options, &call->job));
}

const Command COMMAND_COMPARE = {
    "compare",
    "Show what moved between two periods",
    "Only questions answered under the same conditions in both are paired, and each weighs the "
    "same. The change is descriptive: it does not show why the answers changed.",
    "compare runs/2026-09 runs/2026-10",
    .operands = "[EARLIER_RUN [LATER_RUN]]",
    .operands_most = 2,
    .options = OPTIONS(
        {"before", "FILE", "the earlier journal or run (default: the run before)", OPTION_PATH},
        {"after", "FILE", "the later journal or run (default: the run)", OPTION_PATH}, OUT_OPTIONS,
        LABEL_BASIS_OPTION, PRESENTATION_OPTIONS, PAIR_OPTION, DIR_OPTION, PANEL_OPTION),
    .run = run,
};
