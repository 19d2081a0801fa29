#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "cli/saving.h"
#include "workflow/measured.h"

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
static bool check_panel_of(Call *call, const char *path) {
    bool brings_panel = !fs_is_stdin(path) && (!args_has(call, "panel") || fs_is_folder(path));
    g_autofree char *dir = brings_panel ? run_locate(path) : NULL;
    g_autoptr(Run) run = dir ? run_open(dir, call->problems) : NULL;
    return !dir || (run && panel_check_same(call->panel, run->panel, run_path(run, RUN_PANEL),
                                            call->problems));
}

static bool find_journals(Call *call, const char *journals[PERIODS]) {
    const char *named[PERIODS];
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
    for (Side side = BEFORE; side < PERIODS; side++) {
        if (!check_panel_of(call, named[side]))
            return false;
        journals[side] = run_journal_at(named[side], call->arena);
    }
    return true;
}

static void run(Call *call) {
    const char *journals[PERIODS] = {0};
    const char *out = find_journals(call, journals) ? saving_folder(call, "comparisons") : NULL;
    if (!out)
        return;
    Basis basis = args_choice(call, "basis", BASIS_REVIEWED);
    g_autoptr(Measured) before = measured_load(journals[BEFORE], call->panel, basis, &call->job);
    g_autoptr(Measured) after = measured_load(journals[AFTER], call->panel, basis, &call->job);
    if (!before || !after)
        return;
    g_autoptr(Comparison) comparison = comparison_new(
        (const Attempts *const[]){before->attempts, after->attempts}, journals, call->problems);
    if (!comparison ||
        !results_save_comparison(comparison, out, saving_format(call), call->problems))
        return;
    g_autoptr(GString) headline = g_string_new("");
    render_comparison_headline(comparison, output_medium(), headline);
    saving_announce(call, headline, out, "comparison");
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
        {"after", "FILE", "the later journal or run (default: the run)", OPTION_PATH}, OUT_OPTION,
        FORMAT_OPTION, BASIS_OPTION, DIR_OPTION, PANEL_OPTION),
    .run = run,
};
