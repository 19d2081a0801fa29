/* Cells that lead to the answers behind them, and tables of keyed rows made of such cells. */
#pragma once

#include "render/report/view.h"

/* The address of some of a row's attempts, or NULL. `what` names the figure. */
const char *figure_link(View *view, const Group *row, Subset subset, const char *what);
/* The same for any attempts of one period. */
const char *figure_drilldown(View *view, Drilldown drilldown);
/* The same for a subject's answers on some surfaces, within the page's scope, in a cycle that need
 * not be loaded. Only the subject and the method of `subject` count. NULL in a saved page. */
const char *figure_cycle_link(View *view, const TrendCycle *cycle, const SubjectConditions *subject,
                              TextList surfaces, Metric metric);
/* The same for one side of those pairs that have a denominator on both. */
const char *figure_link_period(View *view, QuestionPairs question_pairs, Side side, Metric metric);
/* The same for all of a period's answers that have one value of a filter. NULL in a saved page. */
const char *figure_filter_link(View *view, const ObservationSet *period, const char *filter,
                               const char *value);
/* "Quillfern, Perplexity". */
const char *figure_place(const View *view, const SubjectConditions *subject_conditions);

Cell figure_rate(View *view, const ReportRow *row, Metric metric);
/* Where the cycle is not loaded, a saved page leads to the count for each question.
 * `main_metric` is a position in MAIN_METRICS. */
Cell figure_cycle_rate(View *view, const TrendCycle *cycle, const ReportRow *row,
                       size_t main_metric);
Cell figure_count(View *view, size_t count, const Group *row, Subset subset, const char *what);
/* "12 of 36", for what a counter found among `answers`. */
Cell figure_counted(View *view, const Counted *counted, const char *what, size_t answers);
/* How many they are. */
Cell figure_attempts(View *view, Drilldown drilldown);
Cell figure_change(View *view, Change change, Metric metric, QuestionPairs question_pairs);
/* Links the next two percentages of a cell to the pairs' answers before, and to those after. */
void figure_link_change(View *view, Cell *cell, double before, double after, Metric metric,
                        QuestionPairs question_pairs);

/* How attempts ended: four columns, and their cells for a row or for a whole period. */
void figure_add_outcome_columns(Table *table);
void figure_add_outcomes(View *view, Table *table, const Tally *tally, const Group *row);
void figure_add_period_outcomes(View *view, Table *table, const Tally *tally,
                                const ObservationSet *period);
void figure_add_main_columns(View *view, Table *table);

typedef struct {
    Metrics metrics;
    void (*add_columns)(Table *table); /* further ones, after the metrics; may be NULL */
    void (*fill)(View *view, Table *table, const Row *row);
    bool marks_controls; /* where identity controls are not under a heading of their own */
} Columns;

/* One line for each row, labelled by its key. */
void figure_put_table(View *view, Rows rows, Columns columns);
