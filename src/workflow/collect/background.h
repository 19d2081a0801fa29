/* Collects what is due on a thread of its own, with an open run of its own, so that its owner can
 * go on with other work. One thread owns it, and makes all of these calls. */
#pragma once

#include "base/job.h"
#include "base/list.h"

typedef struct Collector Collector;

typedef struct {
    bool running;
    size_t settled;
    size_t samples;
    /* Lent only once it has ended. */
    TextList account; /* a sentence for each engine */
    const Problems *problems;
} CollectorState;

/* `keys_file` may be NULL. `requests_max` is -1 for no cap. */
Collector *collector_start(const char *dir, const char *keys_file, int64_t requests_max);
CollectorState collector_state(const Collector *collector);
/* Asks it to end. Only what is in flight is lost. */
void collector_stop(Collector *collector);
/* Stops it, and waits until all that it has received is filed. */
void collector_free(Collector *collector);
