#include "render/report/cells.h"

#include "base/text.h"

#include <math.h>

/* Allows for floating-point error, so that an exact half is always rounded up. */
static long hundredths(double share) {
    return lround(fabs(share) * 100 + 1e-9);
}

const char *percent_text(double share, Arena *arena) {
    if (isnan(share))
        return unmeasured_cell().text;
    long whole = hundredths(share);
    const char *bound = whole == 0 && share > 0 ? "<" : whole == 100 && share < 1 ? ">" : "";
    return arena_printf(arena, TR("%s%ld%%"), bound, *bound ? CLAMP(whole, 1, 99) : whole);
}

const char *fraction_text(Rate rate, Arena *arena) {
    return arena_printf(arena, TR("%s of %s"), NUMBER(rate.count), NUMBER(rate.of));
}

const char *answers_text(Rate rate, Arena *arena) {
    return arena_printf(arena,
                        rate.of == 1
                            /* Translators: the second number is always 1. */
                            ? TR("%s of %s answer")
                            /* Translators: the first number decides the form. */
                            : TR_PLURAL(rate.count, "%s of %s answers", "%s of %s answers"),
                        NUMBER(rate.count), NUMBER(rate.of));
}

const char *signed_text(double change, Arena *arena) {
    long whole = hundredths(change);
    return change == 0 ? "0"
                       : arena_printf(arena, "%s%s%ld", change > 0 ? "+" : "−", whole ? "" : "<",
                                      MAX(whole, 1));
}

const char *range_text(Range range, Arena *arena) {
    return arena_printf(arena, TR("%s to %s"), percent_text(range.low, arena),
                        percent_text(range.high, arena));
}

static const char *signed_range_text(Range range, Arena *arena) {
    return arena_printf(arena, TR("%s to %s"), signed_text(range.low, arena),
                        signed_text(range.high, arena));
}

static const char *points_text(double change, Arena *arena) {
    size_t whole = change == 0 ? 0 : (size_t)MAX(hundredths(change), 1);
    return arena_printf(arena, TR_PLURAL(whole, "%s point", "%s points"),
                        signed_text(change, arena));
}

const char *rate_sentence(Rate rate, Spread spread, Arena *arena) {
    return arena_printf(
        arena,
        TR_PLURAL(spread.questions,
                  "%s (%s), %s question. Approximate 95%% range for questions like these: %s.",
                  "%s (%s), %s questions. Approximate 95%% range for questions like these: %s."),
        answers_text(rate, arena), percent_text(rate_value(rate), arena), NUMBER(spread.questions),
        range_text(spread.range, arena));
}

const char *change_sentence(Change change, Arena *arena) {
    return arena_printf(arena,
                        TR_PLURAL(change.questions,
                                  "Observed %s on %s paired question; approximate 95%% range %s. "
                                  "Descriptive: it does not show why the answers changed.",
                                  "Observed %s on %s paired questions; approximate 95%% range %s. "
                                  "Descriptive: it does not show why the answers changed."),
                        points_text(change.change, arena), NUMBER(change.questions),
                        signed_range_text(change.range, arena));
}

Cell quiet_cell(const char *text) {
    return (Cell){text, .quiet = true};
}

Cell unmeasured_cell(void) {
    return quiet_cell(TR("not measured"));
}

static Cell movement_cell(double before, double after, const char *note, Arena *arena) {
    if (isnan(before) && isnan(after))
        return unmeasured_cell();
    return (Cell){
        arena_printf(arena, "%s → %s", percent_text(before, arena), percent_text(after, arena)),
        note, .bar_count = isnan(before) || isnan(after) ? 0 : PERIODS, .bars = {before, after}};
}

Cell rate_cell(Rate rate, Range range, Arena *arena) {
    if (!rate.of)
        return unmeasured_cell();
    return (Cell){percent_text(rate_value(rate), arena),
                  fraction_text(rate, arena),
                  isnan(range.low) ? NULL
                                   : arena_printf(arena, TR("range %s"), range_text(range, arena)),
                  .bar_count = 1,
                  .bars = {rate_value(rate)},
                  range};
}

Cell fraction_cell(Rate rate, Arena *arena) {
    return rate.of ? (Cell){fraction_text(rate, arena)} : unmeasured_cell();
}

Cell rate_pair_cell(Rate before, Rate after, Arena *arena) {
    const char *note =
        arena_printf(arena, "%s → %s", before.of ? fraction_text(before, arena) : TR("none"),
                     after.of ? fraction_text(after, arena) : TR("none"));
    return movement_cell(rate_value(before), rate_value(after), note, arena);
}

Cell change_cell(Change change, Arena *arena) {
    if (!change.questions)
        return unmeasured_cell();
    const char *note = arena_printf(arena, "%s, %s", points_text(change.change, arena),
                                    TR_COUNT(change.questions, "%s question", "%s questions"));
    Cell cell = movement_cell(change.before, change.after, note, arena);
    cell.bar_count = 0;
    cell.detail = arena_printf(arena, TR("range %s"), signed_range_text(change.range, arena));
    return cell;
}

Cell count_cell(size_t count, Arena *arena) {
    return (Cell){arena_strdup(arena, NUMBER(count))};
}

void cell_link(Cell *cell, const char *words, const char *address, Arena *arena) {
    size_t next = 0;
    while (next < CELL_LINKS_MAX && cell->links[next].words)
        next++;
    if (address && !cell->quiet && next < CELL_LINKS_MAX)
        cell->links[next] = (CellLink){arena_strdup(arena, words), address};
}
