/* What moved between two periods, question by question. A pair is one question under one setting
 * with valid answers in both periods. A comparison borrows its attempts, and owns its rows. */
#pragma once

#include "measure/grouping.h"
#include "measure/tally.h"

typedef enum { BEFORE, AFTER, PERIODS } Side;
extern const char *const SIDE_NAMES[];

/* The mean of per-question rates. With no question, the three numbers are NaN. */
typedef struct {
    uint32_t questions;
    double before;
    double after;
    double change;
} Change;

/* The metrics whose change is reported. Facts are never compared. */
enum { COMPARED_METRIC_COUNT = 6 };
extern const Metric COMPARED_METRICS[COMPARED_METRIC_COUNT];

typedef struct {
    RowKey key;
    uint32_t paired_questions;
    Change changes[METRICS]; /* only COMPARED_METRICS */
    Tally paired[PERIODS];   /* every attempt at the paired questions */
} ComparisonRow;

typedef LIST_OF(ComparisonRow) ComparisonRows;

typedef struct {
    Side period; /* the one in which it has a valid answer */
    RowKey key;  /* BY_QUESTION */
} Unmatched;

typedef struct {
    const Panel *panel;
    Period periods[PERIODS];
    Standing standings[PERIODS];
    Tally totals[PERIODS]; /* only the counts of attempts mean anything: the rates pool subjects */
    ComparisonRows summary;
    ComparisonRows groups;
    LIST_OF(Unmatched) unmatched;
    TextList limitations;
    Arena *arena;
} Comparison;

/* Refuses periods that are empty, overlap, or share a record or a session. `files` name them. */
Comparison *comparison_new(const Attempts *const attempts[PERIODS],
                           const char *const files[PERIODS], Problems *problems);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)
