/* Shares and their changes in words, for a table and a chart alike. The text lives in `arena`. */
#pragma once

#include "base/arena.h"
#include "measure/ranges.h"

/* Whole numbers, since no range here is narrow enough for decimals. "0%" and "100%" mean none and
 * all, so nothing is rounded to them. */
const char *percent_text(double share, Arena *arena);
/* "+17", in points. */
const char *signed_text(double change, Arena *arena);
/* "14% to 61%". */
const char *range_text(Range range, Arena *arena);
/* "−5 to +17". */
const char *signed_range_text(Range range, Arena *arena);
/* "+17 points". */
const char *points_text(double change, Arena *arena);
