/* Files concluded attempts on a thread of its own, so that the network loop never waits for a disk.
 * Whatever has gathered during one append goes into the next. */
#pragma once

#include "workflow/collect/errand.h"

typedef struct AttemptWriter AttemptWriter;

/* The open run is the writer's alone until attempt_writer_finish. */
AttemptWriter *attempt_writer_start(OpenRun *open_run, const Errand *errand);
/* Takes the attempt over. */
void attempt_writer_add(AttemptWriter *attempt_writer, LiveAttempt *live_attempt);
/* The attempts that are not on disk yet, or -1 once filing has failed. */
ptrdiff_t attempt_writer_backlog(AttemptWriter *attempt_writer);
/* Files the rest, reports any failure to the open run's job, and frees the writer. False
 * after such a failure. */
bool attempt_writer_finish(AttemptWriter *attempt_writer);
