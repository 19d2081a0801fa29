/* Files the rows of one cycle in one append. Their evidence is the rows themselves, many to a file,
 * since a file for each would cost two syncs a row. */
#pragma once

#include "workflow/import/cycle_plan.h"
#include "workflow/run/open_run.h"

/* Under the run's lock. `witness` is as for journal_append_jointly, or NULL. */
bool cycle_fill(OpenRun *open_run, const PastAnswers *answers, const PlannedCycle *cycle,
                const char *witness);
