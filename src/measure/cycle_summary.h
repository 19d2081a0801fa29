/* What a trend needs of one cycle: its summary rows, and each row's counts question by question.
 * It is small, and still holds once the cycle's journals are closed. */
#pragma once

#include "measure/source_counts.h"

typedef struct {
    Totals totals;
    uint64_t pending; /* captures that await review */
    Micros first;     /* of the valid attempts, where there is one */
    Micros last;
    uint64_t sources_unknown; /* answers that are left out of citation figures */
    uint64_t provisional;     /* answers that are counted by today's suggestions */
    uint64_t undrawn;         /* as in RunContext */
    uint64_t is_audited;      /* as wide as the rest, so that the cache stores no padding */
} CycleTotals;

typedef struct {
    const Panel *panel;
    Basis basis;
    CycleTotals whole;
    /* In the order in which the journal first has them. They have attempts only while the cycle is
     * loaded. */
    ReportRows rows;
    SourceCounts sources; /* empty where its sources were not read */
} CycleSummary;

/* The result lives in `arena`, and borrows from the report. */
CycleSummary *cycle_summary_of(const Report *report, Arena *arena);
