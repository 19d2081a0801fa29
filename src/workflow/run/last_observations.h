/* Retracting an open run's last observations, as an undo nearly always does, without writing or
 * reading the others again. */
#pragma once

#include "workflow/run/open_run.h"

/* Whether the amendments do nothing but retract the journal's last observations, in order, and
 * those are plain lines with no blank one among them. */
bool open_run_are_last_retracted(const OpenRun *open_run, Amendments amendments);
/* Under the lock: commits such amendments. Refresh afterwards. */
bool open_run_retract_last(OpenRun *open_run, Amendments amendments);

/* How many of the first observations are known to be those that an earlier generation had. */
size_t open_run_observations_kept(const OpenRun *open_run, unsigned generation);
