/* What a front end hands to the library for one piece of work. */
#pragma once

#include "base/moment.h"
#include "base/problems.h"

#include <stdint.h>

typedef struct {
    Problems *problems;
    Micros now;
    unsigned threads; /* 0 for one a core */
    /* Told of long work, from one thread at a time. `done == total` ends a task. May be NULL. */
    void (*progress)(const char *task, uint64_t done, uint64_t total);
} Job;
