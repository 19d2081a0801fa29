/* The figures of one period. A report borrows its attempts, and owns its rows. */
#pragma once

#include "measure/grouping.h"
#include "measure/tally.h"

typedef struct {
    uint32_t prompt;               /* a position in the panel */
    uint32_t sessions;             /* a checksum, equal where two subjects have the same answers */
    Rate rates[MAIN_METRIC_COUNT]; /* in the order of MAIN_METRICS */
} QuestionCounts;

typedef struct {
    Group group;
    Tally tally;
    const Spread *spreads; /* for each metric; NULL in a daily row */
    /* Only in a summary row: the questions with a valid answer, in the panel's order. */
    LIST_OF(QuestionCounts) questions;
} ReportRow;

typedef LIST_OF(ReportRow) ReportRows;

typedef struct {
    uint32_t attempts;
    uint32_t valid;
    uint32_t errors;
    uint32_t unavailable;
} Totals;

typedef struct {
    const Panel *panel;
    const ObservationSet *attempts;
    Period period;
    Totals totals;
    ReportRows summary;
    ReportRows groups;
    ReportRows daily;
    Arena *arena;
    Arena *daily_arena; /* apart, since another thread may fill it */
} Report;

/* From this many attempts, a second thread is worth its start. */
enum { REPORT_LARGE = 2000 };

Report *report_new(const ObservationSet *attempts);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)
