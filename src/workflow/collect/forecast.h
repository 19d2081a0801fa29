/* What a collection would ask and send, before it is started. */
#pragma once

#include "measure/progress.h"
#include "workflow/collect/collection.h"

typedef struct {
    size_t fresh;     /* samples that it would ask for the first time */
    size_t failed;    /* and again */
    size_t given_up;  /* left out for having failed too often */
    size_t later;     /* left out as planned for later days */
    int32_t next_day; /* the first of those */
    /* Requests, before any cap: if each is answered at once, and with every retry and follow-up. */
    int64_t usual;
    int64_t most;
} Forecast;

/* `progress` is as of today. */
Forecast forecast_of(const OpenRun *open_run, const Progress *progress, Selection selection);
