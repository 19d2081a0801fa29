#include "render/report/cells.h"

#include "base/text.h"

#include <math.h>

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

const char *expectation_moved_text(Expectation expectation, Arena *arena) {
    const char *before = percent_text(expectation.before, arena),
               *after = percent_text(expectation.after, arena);
    return expectation.questions == 1
               ? arena_printf(arena, TR("This question went from %s to %s."), before, after)
               : arena_printf(arena, TR("These %s questions went from %s to %s."),
                              NUMBER(expectation.questions), before, after);
}

const char *expectation_usual_text(Expectation expectation, Arena *arena) {
    return isnan(expectation.expected)
               ? TR("There are too few untouched questions to say what would usually happen.")
               : arena_printf(arena,
                              TR("Untouched questions that started at the same level would usually "
                                 "be at %s."),
                              range_text(expectation.range, arena));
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

Cell mean_rate_cell(MeanRate rate, Arena *arena) {
    if (!rate.questions)
        return unmeasured_cell();
    return (Cell){percent_text(rate.rate, arena),
                  arena_strdup(arena, TR_COUNT(rate.questions, "%s question", "%s questions")),
                  arena_printf(arena, TR("range %s"), range_text(rate.range, arena)),
                  .bar_count = 1,
                  .bars = {rate.rate},
                  rate.range};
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
    bool is_figure = !cell->quiet || (words && strpbrk(words, "0123456789"));
    if (address && is_figure && next < CELL_LINKS_MAX)
        cell->links[next] = (CellLink){arena_strdup(arena, words), address};
}
