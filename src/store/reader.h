/* Reads records on all cores, in bounded memory.
 *
 * Workers parse and check chunks, and only count the faults they meet. The calling thread takes the
 * chunks in order, and checks a faulty record once more to put its problems into words. So neither
 * the results nor the order of problems can depend on the number of threads. */
#pragma once

#include "base/job.h"
#include "base/json/shape.h"
#include "store/chunk.h"
#include "store/record_input.h"

typedef struct {
    void *value;      /* of the reader's shape, and gone after `take` */
    bool well_shaped; /* if not, whatever was faulty is zero, and `check` was not called */
    Line line;
} Record;

typedef struct {
    const Shape *shape;
    /* Holds a well-shaped record against the rules that concern it alone. It runs on any thread,
     * and may change nothing but the record. May be NULL. */
    void (*check)(void *value, Check *check, const void *context);
    /* Receives each object in order, on the calling thread. `check->errors` counts its faults. */
    void (*take)(const Record *record, Check *check, void *context);
    void *context;
    size_t *line_count; /* grows by the number of lines read; may be NULL */
} Reader;

/* False when any error was reported, or the job was stopped. */
bool reader_run(const Reader *reader, const RecordInput *source, const Job *job);
