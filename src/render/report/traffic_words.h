/* Traffic figures in words, for the workbench and the memo. The texts live in `arena`. */
#pragma once

#include "measure/traffic_sums.h"
#include "render/report/cells.h"

/* Each origin keeps its own name for what it counts. */
const char *traffic_figure_title(TrafficFigure figure, TrafficOrigin origin);
/* "1,200". NULL for a blank. */
const char *traffic_figure_text(double figure, Arena *arena);
/* "Visits: 12 · Key events: 1", from the figures of a sum. */
const char *traffic_figures_text(const double *figures, TrafficOrigin origin, Arena *arena);
/* "1 Jun to 30 Jun 2026". */
const char *traffic_days_text(const char *from, const char *to, Arena *arena);
/* The same, and that some days are lacking. */
const char *traffic_period_text(const TrafficSeries *series, Arena *arena);
/* Its scope, and that it counts first visits. NULL when there is nothing to say. */
const char *traffic_scope_text(const TrafficSeries *series, Arena *arena);
