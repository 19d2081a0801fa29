/* Reads the captures behind a period's answers on all cores, and hands them over in order. */
#pragma once

#include "measure/answers.h"
#include "workflow/report/period.h"

typedef struct {
    const LoadedPeriod *period;
    const Answers *answers; /* control questions are passed over */
    const char *task;       /* for the job's progress */
    /* Runs on the calling thread. The capture and `scratch` are emptied afterwards. `number` is the
     * answer's place among all of them. */
    void (*take)(size_t number, const Capture *capture, Arena *scratch, void *context);
    void *context;
    /* May be NULL. It runs before `take` on any thread, but not for every answer. */
    void (*look_ahead)(size_t number, const Capture *capture, Arena *scratch, void *context);
} CaptureStream;

/* False after a problem. */
bool capture_stream_run(const CaptureStream *stream, const Job *job);
