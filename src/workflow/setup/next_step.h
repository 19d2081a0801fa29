/* What a run needs next. Each front end words it in its own way. */
#pragma once

#include "measure/progress.h"
#include "workflow/run/open_run.h"

typedef enum {
    NEXT_SUBJECT,
    NEXT_COLLECT,
    NEXT_CAPTURE,
    NEXT_REVIEW,
    NEXT_PLAN,
    NEXT_COLLECT_AGAIN,
    NEXT_CAPTURE_AGAIN,
    NEXT_WAIT,
    NEXT_REPORT,
} NextKind;

typedef struct {
    NextKind kind;
    const Planned *attempt; /* in the progress: the first to make, or to wait for */
} NextStep;

NextStep next_step_of(const OpenRun *open_run, const Progress *progress);

/* How far the open run has come on its job's day. */
Progress next_step_progress(const OpenRun *open_run, Arena *arena);
/* Warns of what that progress leaves out: copies of the run's files, and a plan past the limit. */
void next_step_warn(const OpenRun *open_run);
