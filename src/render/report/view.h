/* One page of results while it is written: its frame, its rows, and the links from its figures. A
 * view borrows its results, and sets the language of this thread for as long as it lives. */
#pragma once

#include "base/text.h"
#include "render/report/cells.h"
#include "render/report/documents.h"
#include "render/report/drilldown.h"
#include "render/report/method.h"
#include "render/report/row_labels.h"

/* A row of a report, or of a comparison. */
typedef struct {
    const RowKey *key;
    const ReportRow *measured;
    const ComparisonRow *compared;
} Row;

typedef LIST_OF(Row) Rows;

/* What holds the rows that a table has no room for. */
typedef enum { IN_REPORT, IN_COMPARISON, IN_TREND, IN_EXPORT, IN_ACTION_LIST } RestPlace;

enum { PAGE_ROWS_MAX = 500, HEADLINE_ROWS_MAX = 20 };

typedef struct {
    const Results *results;
    Presentation presentation;
    Page *page;
    Arena *arena;
    GString *out;
    const Panel *panel;
    RunContext run_context; /* of the page's own periods together */
    const char *client;     /* its name, or NULL */
    RowLabels *labels;
    size_t subject_count, surface_count; /* in the page's own periods */
    Drilldowns *drilldowns;              /* NULL where figures have no links */
    size_t rows_max;                     /* in one table */
    RestPlace rest_place; /* of the rows beyond that; a section sets its own, and puts this back */
    const char *rest;     /* words that stand for every such place, or NULL */
    Rows summary; /* the report's, else the comparison's. In all three, the client comes first */
    Rows groups;
    Rows moved; /* the comparison's summary */
    bool shown[METRICS];
    Language outer_language; /* the thread's, to come back to */
} View;

View *view_new(const Results *results, Presentation presentation, Medium medium, GString *out);
void view_free(View *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_free)

/* The title, and then the notices that no reader may miss. A page may also write them one by one.
 */
void view_open(View *view, const char *title, const char *dates);
void view_open_frame(View *view, const char *title, const char *dates);
void view_put_sample_notice(View *view);
void view_put_late_answers(View *view);
void view_put_sources_unknown(View *view);
void view_close(View *view);

bool view_leads_with(const View *view, const SubjectConditions *subject_conditions);
/* "2026-03-02 to 2026-03-04". The period has a valid attempt. */
const char *view_period_text(const View *view, Period period);
const char *view_days_text(const View *view, Micros from, Micros to);
/* "Perplexity (model “x”)". */
const char *view_surface_text(const View *view, const SubjectConditions *subject_conditions);
/* A link as the page may show it. */
const char *view_url(const View *view, const char *url);

void view_put_conditions(View *view);
/* Says how many of `count` rows were left out, if any were. */
void view_put_rest(View *view, size_t count, size_t shown);
void view_put_rest_in(View *view, RestPlace place, size_t count, size_t shown);
/* A table that holds `shown` of a list's `count` rows, of which `printed` go on paper. */
void view_put_list(View *view, Table *table, size_t count, size_t shown, size_t printed);

Rows view_select(const View *view, Rows rows, bool (*wanted)(const Row *row));
/* The client's rows, which are all of them where there is no client; and the others. */
Rows view_own(const View *view, Rows rows);
Rows view_others(const View *view, Rows rows);
bool row_is_control(const Row *row);
bool row_is_unbranded(const Row *row);
/* The row's rate; for a comparison, over both periods' observations of the paired questions. */
Rate row_rate(const Row *row, Metric metric);
