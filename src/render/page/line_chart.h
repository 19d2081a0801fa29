/* A few rates over the same steps, of which one leads. It needs no script: a step shows its values
 * when it is pointed at or has the focus. */
#pragma once

#include "base/list.h"
#include "measure/ranges.h"

typedef struct {
    size_t step;
    double value;        /* from 0 to 1 */
    const char *text;    /* the same in words */
    Range range;         /* drawn only on the line that leads */
    bool continues;      /* from the point before, which is then joined to it */
    const char *address; /* of its answers, or NULL */
} LinePoint;

typedef struct {
    const char *name;
    bool leads;
    LIST_OF(LinePoint) points; /* by step */
} ChartLine;

/* Something that happened between two steps: 1.5 is midway between the second and the third. */
typedef struct {
    double step;
    const char *label; /* or NULL */
} ChartMark;

typedef struct {
    const char *title;
    const char *legend; /* or NULL */
    TextList steps;
    LIST_OF(ChartLine) lines;
    LIST_OF(ChartMark) marks;
} LineChart;

/* NULL where the line has none. */
const LinePoint *chart_line_point(const ChartLine *line, size_t step);

void line_chart_write_html(const LineChart *chart, GString *out);
