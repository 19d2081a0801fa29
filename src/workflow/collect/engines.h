/* Changing a run's engines, under the open run's lock, and trying one. */
#pragma once

#include "workflow/collect/live_attempt.h"
#include "workflow/collect/request_budget.h"

/* Whether it could be saved and asked, and holds no key. `new_key` is as below. */
bool engine_check_usable(const Engine *engine, const Panel *panel, const char *new_key,
                         Problems *problems);

/* Adds the engine, or replaces the one with its name, and puts its
 * surface in the plan. One with no surface gets its adapter's first, or api/ADAPTER/NAME.
 * `new_key` is one that is about to be stored for it, or NULL: it is only checked against. */
bool engines_save(OpenRun *open_run, Engine engine, const char *new_key);
/* Its surface stays in the plan if it is a public one, to be captured by hand. */
bool engines_remove(OpenRun *open_run, const char *name);

/* Asks one question once, and files nothing. The caller frees the concluded attempt. NULL when the
 * job was stopped, or the budget allows no request. */
LiveAttempt *engines_try(const Service *service, const Panel *panel, const Prompt *prompt,
                         RequestBudget *budget, size_t *requests, const Job *job);
