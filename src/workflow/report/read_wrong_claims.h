/* Finds, in a report's answers, the claims that were checked once for the client and are wrong. */
#pragma once

#include "workflow/report/periods.h"

/* Fills `results->checked_wrong`. A report is useful without them, so a refusal is only a warning.
 * False after a failure. */
bool read_wrong_claims(const Periods *periods, Results *results);
