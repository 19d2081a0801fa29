/* What the history of a source needs of the cycles that are loaded, and so have no cache. */
#pragma once

#include "workflow/report/periods.h"

/* Sets `earlier_citations`, which the caller frees, and gives each of the results' cycles its
 * counts of sources. The report's own answers must have been scanned. False after a problem. */
bool follow_sources(const Periods *periods, Results *results);
