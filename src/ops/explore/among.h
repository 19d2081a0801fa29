/* Keeps a list of answers to those that a figure counts, so that the two cannot differ. */
#pragma once

#include "ops/explore/explore.h"

extern const char *const AMONG_NAMES[];

/* Whether the filter of that name is a side of a label that the figures count. */
bool among_counts_label(const char *filter);

/* Narrows `filters` as the input asks, or else to the figure that the input speaks of. It sets
 * `among` to what it took, and adds to the explanation. False after a problem. */
bool among_narrow(OpCall *call, const ExploreInput *input, Filters *filters, Among *among,
                  const char **explanation);
