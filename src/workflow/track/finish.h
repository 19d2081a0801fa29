/* Finishing a cycle: its report is saved in the run, and its digest is queued. */
#pragma once

#include "workflow/track/pass.h"

/* Marks the cycle as finished once both are done. One with no answer gets neither. */
void finish_cycle(Pass *pass, TrackedCycle *tracked, OpenRun *open_run, const char *name);
