/* A chart is a row of small plots on one scale. It only repeats a table, so only HTML draws it.
 * A dot tells its value and its range under the pointer or the focus, with no script. */
#pragma once

#include "base/list.h"
#include "measure/ranges.h"

typedef enum {
    CHART_RATES,   /* a line for each dot, from 0 to 100% */
    CHART_CHANGES, /* the same, from -100 to +100 points */
    CHART_TREND,   /* dots from left to right */
} ChartKind;

typedef struct Dot {
    const char *label; /* not on a trend */
    const char *text;  /* the value in words */
    double value;
    Range range;
    bool muted;
    bool has_earlier; /* in a trend, a line leads from the step before */
    double earlier;
    bool breaks; /* in a trend: something changed since the step before */
    size_t step;
} Dot;

typedef struct {
    const char *title;
    const char *note; /* or NULL */
    LIST_OF(Dot) dots;
} Plot;

typedef struct {
    ChartKind kind;
    const char *title;
    const char *legend;
    TextList steps; /* of a trend */
    LIST_OF(Plot) plots;
} Chart;

enum { CHART_PLOTS_MAX = 8 };

/* Appends a figure of SVG plots. */
void chart_write_html(const Chart *chart, GString *out);

/* The inside of an SVG that is a strip from 0 to 100%: a bar to `value`, and its range over it. */
void chart_write_bar(GString *out, double value, Range range);
