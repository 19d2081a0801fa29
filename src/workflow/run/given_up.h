/* The planned samples that an engine no longer asks by itself (see session_is_given_up). */
#pragma once

#include "model/plan.h"
#include "workflow/run/open_run.h"

SessionAttempts planned_attempts(const OpenRun *open_run, const Planned *sample);

/* Those of `failed` that are given up: by the engine of that name, or with NULL by any. */
PlannedList given_up_among(const OpenRun *open_run, PlannedList failed, const char *engine,
                           Arena *arena);

/* One warning for each engine that has given up some of `failed`. */
void given_up_warn(const OpenRun *open_run, PlannedList failed);
