/* Adds to a report what rests on the client's own records: the claims that were checked once and
 * are wrong, and the next steps. */
#pragma once

#include "workflow/report/periods.h"

/* Fills `checked_wrong`, `steps` and `earlier_citations`, once the answers are scanned. A report is
 * useful without them, so a refusal is only a warning unless they are needed. False after an error.
 */
bool read_findings(const Periods *periods, Results *results, bool are_needed);
