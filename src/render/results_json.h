/* report.json and comparison.json. Each appends to `out`. */
#pragma once

#include "measure/comparison.h"
#include "measure/report.h"

void render_report_json(const Report *report, GString *out);
void render_comparison_json(const Comparison *comparison, GString *out);
