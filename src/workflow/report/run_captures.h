/* The captures of several runs, which periods_load_runs has put on one panel. */
#pragma once

#include "measure/positions.h"
#include "workflow/report/periods.h"

/* The capture is gone after the call. False stops the walk. */
typedef bool (*CaptureVisit)(const Capture *capture, const Panel *panel, size_t run, void *context);
/* Run by run, in the order of filing. False after a problem. */
bool run_captures_each(const Periods *runs, CaptureVisit visit, void *context);

/* For one subject, or with NULL for all that any run tracks. Where runs differ on a subject, the
 * latest holds for all. The result borrows from the runs. NULL after a problem. */
Positions *run_captures_positions(const Periods *runs, const char *subject_id);
