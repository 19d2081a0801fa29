/* Cells that lead to the answers behind them, and tables of keyed rows made of such cells. */
#pragma once

#include "render/report/view.h"

/* The address of some of a row's attempts, or NULL. `what` names the figure. */
const char *figure_link(View *view, const Group *row, Subset subset, const char *what);
/* The same for any attempts of one period, which the workbench has no filter for. */
const char *figure_drilldown(View *view, Drilldown drilldown);
/* "Quillfern, Perplexity". */
const char *figure_place(const View *view, const SubjectConditions *subject_conditions);

Cell figure_rate(View *view, const ReportRow *row, Metric metric);
/* Where the cycle is not loaded, a saved page leads to the count for each question.
 * `main_metric` is a position in MAIN_METRICS. */
Cell figure_cycle_rate(View *view, const TrendCycle *cycle, const SummaryRow *counted,
                       size_t main_metric);
Cell figure_count(View *view, size_t count, const Group *row, Subset subset, const char *what);
/* "12 of 36", for what a counter found among `answers`. */
Cell figure_counted(View *view, const Counted *counted, const char *what, size_t answers);
Cell figure_change(View *view, Change change, Metric metric, QuestionPairs question_pairs);

/* How attempts ended: four columns, and their cells. `row` may be NULL. */
void figure_add_outcome_columns(Table *table);
void figure_add_outcomes(View *view, Table *table, const Tally *tally, const Group *row);
void figure_add_main_columns(View *view, Table *table);

typedef struct {
    Metrics metrics;
    void (*add_columns)(Table *table); /* further ones, after the metrics; may be NULL */
    void (*fill)(View *view, Table *table, const Row *row);
    bool marks_controls; /* where identity controls are not under a heading of their own */
} Columns;

/* One line for each row, labelled by its key. */
void figure_put_table(View *view, Rows rows, Columns columns);
