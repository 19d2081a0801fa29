/* The time of something that is done now to an answer, whose own time came from another clock. */
#pragma once

#include "base/job.h"
#include "base/moment.h"

/* The job's time, or `earliest` where that is later. It then warns of the clocks, once in a job.
 * `deed` is like "review". */
Moment dating_not_before(Micros earliest, const char *deed, const Job *job, Arena *arena);
