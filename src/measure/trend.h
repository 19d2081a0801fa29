/* Each summary row over several cycles. A line joins two points only where the cycles follow each
 * other, on one panel, under the same conditions, and with much the same questions answered. */
#pragma once

#include "measure/cycle_summary.h"
#include "measure/pairs.h"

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
    JOIN_PANEL, /* these say what changed */
    JOIN_MODEL,
    JOIN_CONDITIONS,
    JOIN_SURFACES, /* only on an overall line */
    JOIN_QUESTIONS,
} Join;
/* The names used in JSON. */
extern const char *const JOIN_NAMES[];

/* JOIN_QUESTIONS where the shared questions are too few of either cycle's; else JOIN_CONTINUED. */
Join join_of_questions(Change like_for_like, size_t before, size_t after);

typedef struct TrendPoint {
    size_t cycle;
    const ReportRow *counted;
    Join join;
    const struct TrendPoint *previous; /* only where it is continued */
    Change like_for_like; /* of mentions, against the point before; not for JOIN_FIRST */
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
