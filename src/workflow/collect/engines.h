/* Changing a run's engines, under the open run's lock, and trying one. */
#pragma once

#include "workflow/collect/live_attempt.h"

/* Adds the engine, or replaces the one with its name, and puts its
 * surface in the plan. One with no surface gets its adapter's first, or api/ADAPTER/NAME. */
bool engines_save(OpenRun *open_run, Engine engine);
/* Its surface stays in the plan if it is a public one, to be captured by hand. */
bool engines_remove(OpenRun *open_run, const char *name);

/* Asks one question once, and files nothing. The caller frees the concluded attempt. NULL when the
 * job was stopped. */
LiveAttempt *engines_try(const Service *service, const Panel *panel, const Prompt *prompt,
                         size_t *requests, const Job *job);
