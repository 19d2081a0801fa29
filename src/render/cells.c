#include "render/cells.h"

#include "base/text.h"

#include <math.h>

static const Cell NOT_MEASURED = {"not measured", .quiet = true};

/* A mean of thirds can fall a hair short of the half that a reader would round up. */
static long thousandths(double share) {
    return lround(share * 1000 + 1e-9);
}

/* A share in percent. Built from integers, because printf writes fractions in the locale's way. */
static const char *one_decimal(double share, Arena *arena) {
    long tenths = thousandths(share);
    return tenths ? arena_printf(arena, "%ld.%ld", tenths / 10, tenths % 10) : "<0.1";
}

/* "0%" and "100%" mean none and all, so nothing is rounded to them. */
static const char *percent_text(double share, Arena *arena) {
    if (isnan(share))
        return NOT_MEASURED.text;
    if (share <= 0 || share >= 1)
        return share <= 0 ? "0%" : "100%";
    if (thousandths(share) == 1000)
        return ">99.9%";
    return arena_printf(arena, "%s%%", one_decimal(share, arena));
}

static const char *fraction_text(Rate rate, Arena *arena) {
    return arena_printf(arena, "%s of %s", NUMBER(rate.count), NUMBER(rate.of));
}

static const char *points_text(double change, Arena *arena) {
    if (change == 0)
        return "no change";
    return arena_printf(arena, "%s%s pts", change > 0 ? "+" : "−",
                        one_decimal(fabs(change), arena));
}

static Cell movement_cell(double before, double after, const char *note, Arena *arena) {
    if (isnan(before) && isnan(after))
        return NOT_MEASURED;
    return (Cell){
        arena_printf(arena, "%s → %s", percent_text(before, arena), percent_text(after, arena)),
        note, .bar_count = isnan(before) || isnan(after) ? 0 : PERIODS, .bars = {before, after}};
}

Cell rate_cell(Rate rate, Arena *arena) {
    if (!rate.of)
        return NOT_MEASURED;
    return (Cell){percent_text(rate_value(rate), arena), fraction_text(rate, arena), .bar_count = 1,
                  .bars = {rate_value(rate)}};
}

Cell fraction_cell(Rate rate, Arena *arena) {
    return rate.of ? (Cell){fraction_text(rate, arena)} : NOT_MEASURED;
}

Cell rate_pair_cell(Rate before, Rate after, Arena *arena) {
    const char *note =
        arena_printf(arena, "%s → %s", before.of ? fraction_text(before, arena) : "none",
                     after.of ? fraction_text(after, arena) : "none");
    return movement_cell(rate_value(before), rate_value(after), note, arena);
}

Cell change_cell(Change change, Arena *arena) {
    if (!change.questions)
        return NOT_MEASURED;
    const char *note = arena_printf(arena, "%s, %s", points_text(change.change, arena),
                                    COUNTED(change.questions, "question"));
    return movement_cell(change.before, change.after, note, arena);
}

Cell count_cell(size_t count, Arena *arena) {
    return (Cell){arena_strdup(arena, NUMBER(count))};
}

const char *const OUTCOME_TITLES[] = {"Attempts", "Valid", "Errors", "Unavailable", NULL};

void add_outcome_cells(Table *table, const Tally *tally, const char *row, Arena *arena) {
    table_add_cell(table, linked_count_cell(tally->attempts, row, "part=attempts", arena));
    table_add_cell(table, linked_count_cell(tally->valid, row, "status=valid", arena));
    table_add_cell(table, linked_count_cell(tally->errors, row, "status=error", arena));
    table_add_cell(table, linked_count_cell(tally->unavailable, row, "status=unavailable", arena));
}

void cell_link(Cell *cell, const char *words, const char *row, const char *filter, Arena *arena) {
    size_t next = 0;
    while (next < CELL_LINKS_MAX && cell->links[next].words)
        next++;
    if (row && next < CELL_LINKS_MAX)
        cell->links[next] =
            (CellLink){arena_strdup(arena, words), arena_printf(arena, "%s&%s", row, filter)};
}

static const char *metric_filter(Metric metric, const char *part, Arena *arena) {
    return arena_printf(arena, "metric=%s&part=%s", metric_name(metric), part);
}

void cell_link_fraction(Cell *cell, Rate rate, Metric metric, const char *row, Arena *arena) {
    if (!row || !rate.of)
        return;
    cell_link(cell, NUMBER(rate.count), row, metric_filter(metric, "count", arena), arena);
    if (metric != METRIC_COVERAGE)
        cell_link(cell, NUMBER(rate.of), row, metric_filter(metric, "of", arena), arena);
}

void cell_link_change(Cell *cell, Change change, Metric metric, const char *const rows[PERIODS],
                      Arena *arena) {
    for (Side side = BEFORE; change.questions && side < PERIODS; side++)
        cell_link(cell, percent_text(side == BEFORE ? change.before : change.after, arena),
                  rows[side], metric_filter(metric, "of", arena), arena);
}

Cell linked_count_cell(size_t count, const char *row, const char *filter, Arena *arena) {
    Cell cell = count_cell(count, arena);
    cell_link(&cell, cell.text, count ? row : NULL, filter, arena);
    return cell;
}
