/* Each summary row over several cycles. A line joins two points only where the cycles follow each
 * other, on one panel and under the same conditions. */
#pragma once

#include "measure/cycle_summary.h"

typedef struct {
    const char *name;
    const CycleSummary *summary;
    bool same_panel;     /* as the cycle before */
    bool follows_unread; /* a cycle just before it is left out */
    const char *dir;     /* of the run */
    const char *address; /* of the run in the workbench, or NULL */
} TrendCycle;

typedef LIST_OF(TrendCycle) TrendCycles;

typedef enum {
    JOIN_FIRST, /* nothing came before it */
    JOIN_CONTINUED,
    JOIN_GAP,   /* the cycle before is left out, or has no valid answer on this surface */
    JOIN_PANEL, /* these three say what changed */
    JOIN_MODEL,
    JOIN_CONDITIONS,
} Join;
/* The names used in JSON. */
extern const char *const JOIN_NAMES[];

typedef struct TrendPoint {
    size_t cycle;
    const SummaryRow *counted;
    Join join;
    const struct TrendPoint *previous; /* only where it is continued */
} TrendPoint;

/* One subject on one surface. A cycle has a point for each set of conditions, or none. */
typedef struct {
    const SubjectConditions *subject_conditions; /* the latest */
    LIST_OF(TrendPoint) points;                  /* by cycle */
} TrendLine;

typedef struct {
    TrendCycles cycles; /* the earliest first */
    LIST_OF(TrendLine) lines;
} Trend;

/* The result lives in `arena`, and borrows the summaries. */
Trend trend_of(TrendCycles cycles, Arena *arena);
