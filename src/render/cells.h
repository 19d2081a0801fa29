/* Figures as the cells of a table. Their text lives in `arena`. */
#pragma once

#include "measure/comparison.h"
#include "render/page.h"

/* "33.3%", with "12 of 36". */
Cell rate_cell(Rate rate, Arena *arena);
/* "12 of 36" alone, for a count that is not a result. */
Cell fraction_cell(Rate rate, Arena *arena);
/* "33.3% → 50.0%", with both counts and denominators. */
Cell rate_pair_cell(Rate before, Rate after, Arena *arena);
/* "33.3% → 50.0%", with the change and the number of paired questions. */
Cell change_cell(Change change, Arena *arena);
Cell count_cell(size_t count, Arena *arena);

/* Each adds links to a cell, in the order of its words. `row` is from link_to_row, and with NULL
 * nothing is added. */
void cell_link(Cell *cell, const char *words, const char *row, const char *filter, Arena *arena);
void cell_link_fraction(Cell *cell, Rate rate, Metric metric, const char *row, Arena *arena);
void cell_link_change(Cell *cell, Change change, Metric metric, const char *const rows[PERIODS],
                      Arena *arena);
/* A count that is a link. */
Cell linked_count_cell(size_t count, const char *row, const char *filter, Arena *arena);

/* How attempts ended: the NULL-terminated titles of four columns, and their cells. */
extern const char *const OUTCOME_TITLES[];
void add_outcome_cells(Table *table, const Tally *tally, const char *row, Arena *arena);
