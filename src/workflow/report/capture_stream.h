/* Reads the captures behind a period's answers on all cores, and hands them over in order. */
#pragma once

#include "measure/answers.h"
#include "workflow/report/period.h"

typedef struct {
    ObservationEntries attempts;
    const Capture *capture; /* outside the sample, its text may be an empty stand-in */
    const void *studied;    /* NULL unless it is in the sample and has a text */
} StreamedAnswer;

typedef struct {
    const LoadedPeriod *period;
    const Answers *answers; /* control questions are passed over */
    const char *task;       /* for the job's progress */
    /* Runs on the calling thread. The answer and `scratch` are emptied afterwards. */
    void (*take)(const StreamedAnswer *answer, Arena *scratch, void *context);
    void *context;
    /* So many answers at most, evenly spaced, have their text studied before `take`, on any thread.
     * What `study` gives lives in `arena`. */
    size_t sample_size;
    const void *(*study)(ObservationEntries attempts, const char *text, Arena *arena,
                         void *context);
} CaptureStream;

/* False after a problem. */
bool capture_stream_run(const CaptureStream *stream, const Job *job);
