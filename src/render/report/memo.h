#pragma once

#include "model/traffic.h"
#include "render/report/documents.h"

/* Appends a draft of the monthly decision memo, in Markdown, from a report's results. */
void render_memo(const Results *results, TrafficImports traffic, Presentation presentation,
                 GString *out);
