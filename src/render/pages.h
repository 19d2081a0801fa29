/* Results for people to read. Each function appends to `out`. */
#pragma once

#include "measure/comparison.h"
#include "measure/report.h"
#include "model/action_log.h"
#include "render/page.h"

/* A whole document, in HTML or Markdown. */
void render_report_page(const Report *report, Medium medium, GString *out);
void render_comparison_page(const Comparison *comparison, Medium medium, GString *out);

/* The headline alone, for a terminal. */
void render_report_headline(const Report *report, Medium medium, GString *out);
void render_comparison_headline(const Comparison *comparison, Medium medium, GString *out);

void render_action_list(const ActionLog *actions, Medium medium, GString *out);
