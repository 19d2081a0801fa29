#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "render/run/position_views.h"

static void show(Call *call, const Positions *positions) {
    if (!positions->subjects.count || !positions->keywords.count) {
        say_if_sample(call);
        say(call, "Not collected: %s.\nNext: geoloop %s%s\n",
            positions->subjects.count ? "positions come with the Google searches of an engine that "
                                        "uses SerpApi or DataForSEO"
                                      : "no company is tracked yet",
            positions->subjects.count ? "engine add --help" : "subject add NAME --domain HOST",
            positions->subjects.count ? "" : context_dir_flag(call));
        return;
    }
    g_autoptr(GString) tables = g_string_new("");
    g_autoptr(Page) page = page_new(output_medium(), tables);
    position_views_put_tables(page, positions);
    say_rendered(call, tables);
}

static void run(Call *call) {
    g_autoptr(Periods) runs = context_open_runs(call);
    g_autoptr(Positions) positions =
        runs ? run_captures_positions(runs, args_text(call, "subject")) : NULL;
    if (positions && call->json)
        position_views_put_json(&call->result, positions);
    else if (positions)
        show(call, positions);
}

const Command COMMAND_POSITIONS = {
    "positions",
    "Show each subject's position in Google's organic results",
    "Runs stand side by side in time order, for each requested country, language and device. Every "
    "session is shown, and nothing is averaged.",
    "positions runs/2026-09 runs/2026-10",
    .operands = "[RUN…]",
    .operands_most = SIZE_MAX,
    .options = OPTIONS({"subject", "ID", "show only this subject"}, DIR_OPTION),
    .run = run,
};
