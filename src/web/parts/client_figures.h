/* A client's rate, change and small trend, for its row on the home page. */
#pragma once

#include "base/markup/template.h"
#include "workflow/track/client_summary.h"

json_t *client_figures_describe(const SummaryFigures *figures, Arena *arena);
