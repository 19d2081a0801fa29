/* Figures in words, and as the cells of a table. Their text lives in `arena`. */
#pragma once

#include "measure/expectation.h"
#include "measure/overall.h"
#include "render/page/numbers.h"
#include "render/page/page.h"

/* "12 of 36". */
const char *fraction_text(Rate rate, Arena *arena);
/* "2 of 5 answers". */
const char *answers_text(Rate rate, Arena *arena);
/* "Observed +43 points on 10 paired questions; approximate 95% range +5 to +67. Descriptive: …" */
const char *change_sentence(Change change, Arena *arena);
/* "These 8 questions went from 4% to 38%." */
const char *expectation_moved_text(Expectation expectation, Arena *arena);
/* "Untouched questions that started at the same level would usually be at…" */
const char *expectation_usual_text(Expectation expectation, Arena *arena);

Cell quiet_cell(const char *text);
Cell unmeasured_cell(void);
/* "33%", with "12 of 36" and any range. */
Cell rate_cell(Rate rate, Range range, Arena *arena);
/* "33%", with its number of questions and its range. */
Cell mean_rate_cell(MeanRate rate, Arena *arena);
/* "12 of 36" alone, for a count that is not a result. */
Cell fraction_cell(Rate rate, Arena *arena);
/* "33% → 50%", with both counts and denominators. */
Cell rate_pair_cell(Rate before, Rate after, Arena *arena);
/* "33% → 50%", with the change, the number of paired questions and the range. */
Cell change_cell(Change change, Arena *arena);
Cell count_cell(size_t count, Arena *arena);

/* Makes a link of the next place where `words` stand. A NULL address adds nothing, and
 * neither do words like "not measured" in a quiet cell. */
void cell_link(Cell *cell, const char *words, const char *address, Arena *arena);
