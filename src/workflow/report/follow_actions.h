/* The actions that a report or a comparison shows, each in its one state, with what moved. */
#pragma once

#include "workflow/report/periods.h"

/* Adds to the results each action that was alive in the last period: one that had been planned by
 * then, and is open, or was retested in that period, or was closed in it or later. */
bool follow_actions(const Periods *periods, Results *results);
