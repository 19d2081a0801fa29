/* The results of the operations that keep clients running. */
#pragma once

#include "workflow/track/track.h"

typedef struct {
    const char *name;
    const char *dir;
    Cadence cadence;
    MonthlyUse *monthly_use; /* NULL until it has a cadence or a cap */
    bool checks_site;
} CadenceResult;

/* A sentence on how often the client is tracked. */
const char *cadence_result_text(const CadenceResult *result, Arena *arena);

typedef struct {
    bool is_dry_run;
    LIST_OF(TrackOutcome) clients;
} TrackResult;

typedef struct {
    bool on;
} AutotrackResult;
