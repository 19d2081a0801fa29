/* Changing a run's engines, and trying one. */
#pragma once

#include "workflow/collect/live_attempt.h"

/* Under the study's lock: adds the engine, or replaces the one with its name, and puts its surface
 * in the plan. One with no surface gets its adapter's first, or api/ADAPTER/NAME. */
bool engines_save(Study *study, Engine engine);
/* Its surface stays in the plan if it is a public one, to be captured by hand. */
bool engines_remove(Study *study, const char *name);

/* Asks one question once, and files nothing. The caller frees the concluded attempt. */
Asking *engines_try(const Service *service, const Panel *panel, const Prompt *prompt,
                    size_t *requests);
