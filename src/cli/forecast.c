#include "cli/forecast.h"

#include "cli/args.h"
#include "cli/output.h"

#include <math.h>

const char *const FORECAST_DIRECTIONS[] = {"up", "down", NULL};

/* Takes a decimal comma, and a closing percent sign. */
static bool read_decimal(Call *call, const char *name, int most, double *number) {
    if (!args_has(call, name))
        return true;
    char *typed = g_strdelimit(arena_strdup(call->arena, args_text(call, name)), ",", '.');
    char *end = NULL;
    *number = g_ascii_strtod(typed, &end);
    bool whole = end > typed && (!*end || (most > 1 && text_equal(g_strchug(end), "%")));
    return (whole && *number >= 0 && *number <= most) ||
           args_refuse(call, "--%s is %s.\nGive a number from 0 to %d. ", name,
                       QUOTE(args_text(call, name)), most);
}

bool forecast_read(Call *call, Design *design) {
    double percent = 10;
    *design = (Design){.likeness = 0.3, .falling = args_choice(call, "direction", 0)};
    bool read = read_decimal(call, "baseline", 100, &percent) &&
                read_decimal(call, "icc", 1, &design->likeness);
    design->baseline = percent / 100;
    return read;
}

static const char *points_text(double size, Arena *arena) {
    return isnan(size) ? "none"
                       : arena_strdup(arena, COUNTED((size_t)ceil(size * 100 - 1e-9), "point"));
}

static void add_design(Call *call, Table *table, const char *name, Design design, size_t surfaces) {
    double spread = design_can_show(design, CHANGE_SPREAD),
           concentrated = design_can_show(design, CHANGE_CONCENTRATED);
    double larger = isnan(spread) || isnan(concentrated) ? NAN : fmax(spread, concentrated);
    table_add_text(table, name);
    table_add_text(table, arena_printf(call->arena, "%u × %u", design.questions, design.sessions));
    table_add_text(table, NUMBER((size_t)design.questions * design.sessions * surfaces));
    table_add_text(table, points_text(larger, call->arena));
    table_add_text(table, points_text(spread, call->arena));
    json_open_object(&call->result, NULL);
    json_put_int(&call->result, "questions", design.questions);
    json_put_int(&call->result, "sessions", design.sessions);
    json_put_number(&call->result, "change", larger);
    json_put_number(&call->result, "spread", spread);
    json_put_number(&call->result, "concentrated", concentrated);
    json_close_object(&call->result);
}

static void add_designs(Call *call, Table *table, Design design, size_t surfaces) {
    Design sessions = design, questions = design;
    sessions.sessions *= 2;
    questions.questions *= 2;
    json_open_object(&call->result, "detectable");
    json_put_number(&call->result, "baseline", design.baseline);
    json_put_number(&call->result, "icc", design.likeness);
    json_put_text(&call->result, "direction", FORECAST_DIRECTIONS[design.falling]);
    json_open_list(&call->result, "designs");
    add_design(call, table, "This plan", design, surfaces);
    add_design(call, table, "Twice the sessions", sessions, surfaces);
    add_design(call, table, "Twice the questions", questions, surfaces);
    json_close_list(&call->result);
    json_close_object(&call->result);
}

void forecast_say(Call *call, Design design, size_t surfaces) {
    char baseline[G_ASCII_DTOSTR_BUF_SIZE], likeness[G_ASCII_DTOSTR_BUF_SIZE];
    g_autoptr(GString) out = g_string_new("\n");
    g_autoptr(Page) page = page_new(output_medium(), out);
    Table *table = table_new(page);
    table_add_column(table, "Design", COLUMN_TEXT);
    table_add_columns(table,
                      TITLES("Questions × sessions", "Attempts", "Can show", "If evenly spread"),
                      COLUMN_NUMBER);
    add_designs(call, table, design, surfaces);
    page_paragraph(
        page, "The smallest %s in mentions from %s%% that two such cycles can show on one surface:",
        design.falling ? "fall" : "rise",
        g_ascii_formatd(baseline, sizeof baseline, "%g", design.baseline * 100));
    page_table(page, table);
    page_aside(
        page,
        "Its range would clear zero about four times in five; \"none\" means that no change would. "
        "This assumes a correlation of %s between sessions of one question (--icc), and that rate "
        "(--baseline). A part of the panel has fewer questions, and shows less.",
        g_ascii_formatd(likeness, sizeof likeness, "%g", design.likeness));
    say_rendered(call, g_string_append_c(out, '\n'));
}
