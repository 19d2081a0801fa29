#include "ops/plan/plan.h"
#include "cli/operation.h"
#include "cli/output.h"
#include "render/run/run_views.h"

#include <math.h>

static const char *points_text(double size, Arena *arena) {
    return isnan(size) ? "none"
                       : arena_strdup(arena, COUNTED((size_t)ceil(size * 100 - 1e-9), "point"));
}

static void put_designs(Page *page, const Detectable *detectable, size_t surfaces) {
    Arena *arena = page_arena(page);
    Table *table = table_new(page);
    table_add_column(table, "Design", COLUMN_TEXT);
    table_add_columns(table,
                      TITLES("Questions × sessions", "Attempts", "Can show", "If evenly spread"),
                      COLUMN_NUMBER);
    FOR_EACH (design, detectable->designs) {
        table_add_text(table, design->name);
        table_add_text(
            table, arena_printf(arena, "%d × %d", (int)design->questions, (int)design->sessions));
        table_add_text(table, NUMBER((size_t)(design->questions * design->sessions) * surfaces));
        table_add_text(table, points_text(design->change, arena));
        table_add_text(table, points_text(design->spread, arena));
    }
    page_table(page, table);
}

static void say_detectable(Call *call, const Detectable *detectable, size_t surfaces) {
    char baseline[G_ASCII_DTOSTR_BUF_SIZE], correlation[G_ASCII_DTOSTR_BUF_SIZE];
    g_autoptr(GString) out = g_string_new("\n");
    g_autoptr(Page) page = page_new(output_medium(), out);
    page_paragraph(
        page, "The smallest %s in mentions from %s%% that two such cycles can show on one surface:",
        detectable->is_falling ? "fall" : "rise",
        g_ascii_formatd(baseline, sizeof baseline, "%g", detectable->baseline * 100));
    put_designs(page, detectable, surfaces);
    page_aside(
        page,
        "Its range would clear zero about four times in five; \"none\" means that no change would. "
        "This assumes a correlation of %s between sessions of one question (--icc), and that rate "
        "(--baseline). A part of the panel has fewer questions, and shows less.",
        g_ascii_formatd(correlation, sizeof correlation, "%g", detectable->correlation));
    say_rendered(call, g_string_append_c(out, '\n'));
}

static void say_plan(Call *call, const void *value) {
    const PlanResult *result = value;
    const Plan *plan = result->plan;
    if (result->attempts.count) {
        g_autoptr(GString) out = g_string_new("");
        g_autoptr(Page) page = page_new(output_medium(), out);
        run_views_put_planned(page, result->attempts);
        say_rendered(call, g_string_append_c(out, '\n'));
    }
    say_if_sample(call);
    say(call, "%s: %s × %s × %s, over %s from %s.\n",
        COUNTED((size_t)result->planned, "planned attempt"), COUNTED(result->questions, "question"),
        COUNTED(plan->surfaces.count, "surface"), COUNTED((size_t)plan->sessions, "session"),
        COUNTED((size_t)plan->days, "day"), plan->start);
    if (result->controls)
        say(call, "Counted apart: %s at %s.\n",
            COUNTED((size_t)result->planned_controls, "attempt"),
            COUNTED(result->controls, "identity control"));
    g_autofree char *surfaces = text_list_join(plan->surfaces, ", ");
    say(call, "Surfaces: %s.\nA plan enters no denominator: only what is observed does.\n",
        surfaces);
    say_detectable(call, &result->detectable, plan->surfaces.count);
    say(call, "Next: geoloop status%s\n", dir_flag(call));
}

const Command COMMAND_PLAN = {
    .operation = &OPERATION_PLAN,
    .example = "plan --surface chatgpt_search --surface perplexity --sessions 2",
    .options = OPTIONS({"surface", "SURFACE", .field = "surfaces"}, {"sessions"}, {"days"},
                       {"start", "DAY"}, {"seed"}, {"list"}, {"baseline", "PERCENT"},
                       {"direction", "WAY"}, {"icc"}, DIR_OPTION),
    .say = say_plan,
};
