/* What a trend needs of one cycle: its summary rows, and each row's counts question by question.
 * It is small, and still holds once the cycle's journals are closed. */
#pragma once

#include "measure/report.h"

typedef struct {
    uint32_t prompt;               /* a position in the panel */
    Rate rates[MAIN_METRIC_COUNT]; /* in the order of MAIN_METRICS */
} QuestionCounts;

typedef struct {
    ReportRow row;                     /* it has attempts only while its cycle is loaded */
    LIST_OF(QuestionCounts) questions; /* those with a valid answer, in the panel's order */
} SummaryRow;

typedef struct {
    Totals totals;
    uint64_t pending; /* captures that await review */
    Micros first;     /* of the valid attempts, where there is one */
    Micros last;
    uint64_t sources_unknown; /* answers that are left out of citation figures */
} CycleTotals;

typedef struct {
    const Panel *panel;
    Basis basis;
    CycleTotals whole;
    LIST_OF(SummaryRow) rows; /* in the order in which the journal first has them */
} CycleSummary;

/* The result lives in `arena`, and borrows from the report. */
CycleSummary *cycle_summary_of(const Report *report, Arena *arena);
