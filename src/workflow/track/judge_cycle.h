/* The step of a pass that asks the cycle's judge, if it has one. */
#pragma once

#include "workflow/track/pass.h"

/* `reserved` requests of the monthly cap are left for the engines. A judge that fails is a warning,
 * and never holds back the report: the cycle is marked `unjudged`, and is tried again. */
void judge_cycle(Pass *pass, TrackedCycle *tracked, OpenRun *open_run, int64_t reserved);
/* For a dry run, with the number of answers that are yet to be collected. */
void judge_cycle_foresee(Pass *pass, const OpenRun *open_run, int64_t answers);
