/* Files concluded attempts on a thread of its own, so that the network loop never waits for a disk.
 * Whatever has gathered during one append goes into the next. */
#pragma once

#include "workflow/collect/live_attempt.h"

typedef struct CaptureWriter CaptureWriter;

/* The open run is the writer's alone until capture_writer_finish. */
CaptureWriter *capture_writer_start(OpenRun *open_run);
/* Takes the attempt over. */
void capture_writer_add(CaptureWriter *capture_writer, LiveAttempt *live_attempt);
/* The attempts that are not on disk yet, or -1 once filing has failed. */
ptrdiff_t capture_writer_backlog(CaptureWriter *capture_writer);
/* Files the rest, reports any failure to the open run's job, and frees the writer. False
 * after such a failure. */
bool capture_writer_finish(CaptureWriter *capture_writer);
