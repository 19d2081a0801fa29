/* The basis to show when nobody names one. It always counts every answer, because unsure answers
 * are reviewed first, and so the reviewed part of a run is no sample of it. */
#pragma once

#include "workflow/run/open_run.h"

/* Reviewed when no answer awaits review, else audited when the random sample is fully reviewed,
 * else suggested. The answers of the cycle before count too, since a report is compared with it.
 * It never fails, and takes the open run as it was last refreshed. */
Basis best_basis(const OpenRun *open_run);
/* The same, for what shows no other cycle. */
Basis best_basis_alone(const OpenRun *open_run);
