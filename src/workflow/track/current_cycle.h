/* The work of a pass in the cycle that is under way. */
#pragma once

#include "workflow/track/pass.h"

/* Fits the open run's plan to the cycle's time, and asks the engines what is due. It then says what
 * the client waits for. True when the plan has nothing left to ask or to capture. */
bool current_cycle_collect(Pass *pass);
/* For a dry run: says the same of a cycle that would be started from the open run. */
void current_cycle_foresee(Pass *pass);

/* Whether the client's cap is spent. It then alerts, and makes the client wait for that. */
bool current_cycle_meets_cap(Pass *pass, int64_t unanswered);
