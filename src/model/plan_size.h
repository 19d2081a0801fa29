/* The limit on a plan, all of whose attempts are held in memory to tell what is due. */
#pragma once

#include "model/plan.h"

enum { PLAN_ATTEMPTS_MAX = 500000 };

/* `plan` may be NULL. */
bool plan_is_too_large(const Plan *plan, const Panel *panel);
/* Reports such a plan under `rule`. */
bool plan_check_size(const Plan *plan, const Panel *panel, Rule rule, Problems *problems);
