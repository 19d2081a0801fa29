#include "ops/results/positions.h"
#include "cli/operation.h"
#include "cli/output.h"
#include "cli/report_options.h"
#include "render/run/position_views.h"

static void say_positions(Call *call, const void *result) {
    const Positions *positions = &((const PositionsResult *)result)->positions;
    if (!positions->subjects.count || !positions->keywords.count) {
        say_if_sample(call);
        say(call, "Not collected: %s.\nNext: geoloop %s%s\n",
            positions->subjects.count ? "positions come with the Google searches of an engine that "
                                        "uses SerpApi or DataForSEO"
                                      : "no company is tracked yet",
            positions->subjects.count ? "engine add --help" : "subject add NAME --domain HOST",
            positions->subjects.count ? "" : dir_flag(call));
        return;
    }
    g_autoptr(GString) tables = g_string_new("");
    g_autoptr(Page) page = page_new(output_medium(), tables);
    position_views_put_tables(page, positions);
    say_rendered(call, tables);
}

const Command COMMAND_POSITIONS = {
    .operation = &OPERATION_POSITIONS,
    .example = "positions runs/2026-09 runs/2026-10",
    RUN_OPERANDS,
    .options = OPTIONS({"subject", "ID"}, DIR_OPTION),
    .say = say_positions,
};
