/* The open actions that a new cycle begins with. */
#pragma once

#include "base/job.h"
#include "store/run.h"

/* Appends a line for each open action of the previous run's history that a run on `panel` can hold,
 * and counts them. One that is on another panel is a warning. */
bool actions_carry(const Run *previous, const Panel *panel, GString *lines, size_t *carried,
                   const Job *job);
