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

void add_outcome_cells(Table *table, const Tally *tally) {
    table_add_text(table, NUMBER(tally->attempts));
    table_add_text(table, NUMBER(tally->valid));
    table_add_text(table, NUMBER(tally->errors));
    table_add_text(table, NUMBER(tally->unavailable));
}
