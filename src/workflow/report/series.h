/* Several runs on one panel, in time order. It owns the runs, and borrows the job. */
#pragma once

#include "measure/positions.h"
#include "workflow/run/open_run.h"

typedef struct {
    Run *run;
    OpenRun *open_run;
    Micros began; /* its first capture, else its creation */
} Cycle;

typedef struct {
    const Panel *panel;
    LIST_OF(Cycle) cycles;
    TextList dirs;
    /* All that any run tracks. Where runs differ on a subject, the latest holds for all. */
    TrackedList subjects;
    const Job *job;
    Arena *arena;
} Series;

/* `dirs` names at least one run. One that is named twice counts once. */
Series *series_open(TextList dirs, const Job *job);
void series_free(Series *series);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Series, series_free)

/* Leaves only that subject, or reports that it is unknown. */
bool series_keep_subject(Series *series, const char *id);

/* The capture is gone after the call. False stops the walk. */
typedef bool (*CaptureVisit)(const Capture *capture, size_t run, void *context);
/* Run by run, in the order of filing. False after a problem. */
bool series_each_capture(const Series *series, CaptureVisit visit, void *context);

/* They borrow from the series. NULL after a problem. */
Positions *series_positions(const Series *series);
