/* Where the review of a run's random sample stands. The sample is the latest draw, less the answers
 * that were voided since, and it is owed a review only for the subjects that were tracked then. */
#pragma once

#include "measure/sample_check.h"
#include "workflow/run/open_run.h"

/* A sample should have this many answers, so fewer are simply reviewed. */
enum { SAMPLE_LEAST = 50 };

/* The answers that await review, of those in the sample. */
Rate sample_count_awaiting(const OpenRun *open_run);
/* Whether a sample was drawn, and all of it is reviewed. */
bool sample_is_reviewed(const OpenRun *open_run);
/* The answers that await a review, and that the draw did not take in for that subject. */
size_t sample_count_later(const OpenRun *open_run);
/* The same as sample_is_reviewed, and says what is missing. */
bool sample_require_reviewed(const OpenRun *open_run, Problems *problems);
/* Whether the reviewed answers are exactly a random sample of all that the run now has. */
bool sample_is_all_that_is_reviewed(const OpenRun *open_run);

/* For a reviewed sample. `counted` is the context of the run's attempts on the audited basis. The
 * result lives in `arena`, and borrows the roster. NULL after a problem. */
const SampleCheck *sample_check_of(const OpenRun *open_run, const RunContext *counted,
                                   Arena *arena);
