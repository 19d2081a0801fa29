/* What the audited basis asks of the latest period, and what it adds to the results. */
#pragma once

#include "workflow/report/periods.h"

/* On that basis, sets the results' `sample_check`, and warns of poor agreement and of answers that
 * the draw does not cover. A run whose sample is not fully reviewed is refused, unless it
 * `needs_no_sample`. On any other basis it does nothing. */
bool check_sample(const Periods *periods, bool needs_no_sample, Results *results);
