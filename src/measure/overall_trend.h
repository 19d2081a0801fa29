/* Each subject's overall rate, cycle by cycle. All the points of a line rest on the surfaces of its
 * latest change, and the line breaks wherever two points are not like for like. */
#pragma once

#include "measure/overall.h"
#include "measure/scope.h"
#include "measure/trend.h"

typedef struct {
    size_t cycle;
    TextList surfaces; /* those of the line's that are not thin in this cycle */
    MeanRate rates[MAIN_METRIC_COUNT];
    Join join;
    Change like_for_like; /* of mentions, against the point before; not for JOIN_FIRST */
} OverallPoint;

typedef struct {
    const SubjectConditions *subject; /* the latest; only the subject and the method count */
    TextList surfaces;
    LIST_OF(OverallPoint) points; /* by cycle. A cycle in which all are thin has none */
} OverallLine;

typedef LIST_OF(OverallLine) OverallLines;

/* By subject, then method. The result lives in `arena`, and borrows from the summaries. */
OverallLines overall_lines_of(TrendCycles cycles, Scope scope, Arena *arena);
/* The one with that subject and method, or NULL. */
const OverallLine *overall_lines_find(OverallLines lines, const SubjectConditions *subject);
