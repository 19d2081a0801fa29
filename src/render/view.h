/* What the views of a report and of a comparison share: their frame, and tables of keyed rows.
 * A view borrows its results, and owns its page. */
#pragma once

#include "measure/comparison.h"
#include "measure/report.h"
#include "render/labels.h"
#include "render/method.h"

/* A row of a report, or of a comparison. */
typedef struct {
    const RowKey *key;
    const ReportRow *measured;
    const ComparisonRow *compared;
} Row;

typedef LIST_OF(Row) Rows;

/* A whole document, or a headline. */
typedef struct {
    size_t rows_max;  /* in one table */
    const char *rest; /* where the rows beyond that are */
} Extent;

enum { PAGE_ROWS_MAX = 500, HEADLINE_ROWS_MAX = 20 };

typedef struct {
    Page *page;
    Arena *arena;
    const Panel *panel;
    Standing standing;   /* of both periods together */
    const Subject *lead; /* the client, or NULL */
    Labels *labels;
    Extent extent;
    Rows summary;
    Rows groups;
    bool shown[METRICS];
    bool is_part; /* of another document, which has the title */
    const char *
        answers[PERIODS]; /* where each period's answers are listed, or NULL; a report's is AFTER */
} View;

/* In both, the client's rows come first. */
View *view_of_report(const Report *report, Extent extent, Medium medium, GString *out);
View *view_of_comparison(const Comparison *comparison, Extent extent, Medium medium, GString *out);
void view_free(View *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_free)

/* The address of a row's answers, or NULL where there is no list of them. */
const char *view_link(const View *view, const Row *row, Side side);

bool view_leads_with(const View *view, const Setting *setting);

/* "2026-03-02 to 2026-03-04". The period has a valid attempt. */
const char *view_period_text(const View *view, Period period);
void view_open(View *view, const char *title, const char *dates);
void view_close(View *view);
void view_put_conditions(View *view);
/* Warns that a table of `listed` rows leaves out some of `eligible`, for want of a review. */
void view_put_unreviewed(View *view, Rows listed, Rows eligible);
/* Says how many of `count` rows were left out, if any were. */
void view_put_rest(View *view, size_t count, size_t shown);

Rows view_select(const View *view, Rows rows, bool (*wanted)(const Row *row));
bool row_is_control(const Row *row);
bool row_is_unbranded(const Row *row);
/* The row's rate; for a comparison, over both periods' observations of the paired questions. */
Rate row_rate(const Row *row, Metric metric);

typedef struct {
    Metrics metrics;
    TextList titles; /* of further columns, after the metrics */
    ColumnKind kind; /* of those columns */
    void (*fill)(View *view, Table *table, const Row *row);
    bool marks_controls; /* where identity controls are not under a heading of their own */
} Columns;

/* One line for each row, labelled by its key. */
void view_put_table(View *view, Rows rows, Columns columns);
