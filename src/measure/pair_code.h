/* One cycle's side of some paired cells, as a code for an address. Unlike a selection's code, it
 * takes no attempts to make, so it serves for a cycle of which only the summary is at hand.
 *
 * It is "pairs", and for each subject under one set of conditions a hash of those and a
 * hexadecimal digit for every four questions of the cycle's panel. Dots stand between them. */
#pragma once

#include "measure/grid.h"
#include "measure/selection.h"

/* Of the cells that have the metric on both sides. `panel` is that cycle's. NULL with none. */
const char *pair_code_encode(const Grid *pairs, MainMetric metric, const Panel *panel,
                             Arena *arena);
bool pair_code_is(const char *code);
Selection pair_code_decode(const ObservationSet *attempts, const char *code, Arena *arena);
