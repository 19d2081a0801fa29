/* Whether the engines searched the web, and for what, as far as their replies say. */
#pragma once

#include "model/capture.h"
#include "model/counter.h"

typedef struct {
    const char *surface;
    ObservationEntries told;       /* answers that say whether the engine searched */
    ObservationEntries unsearched; /* those of them where it did not */
    ObservationEntries untold;
} SurfaceSearches;

typedef struct {
    LIST_OF(SurfaceSearches) surfaces; /* by name */
    Counter *queries;                  /* `text` is the first spelling */
    Arena *arena;
} Searching;

Searching *searching_new(void);
void searching_free(Searching *searching);

void searching_add(Searching *searching, const ObservationEntry *answer, const Capture *capture);
