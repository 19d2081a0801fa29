/* Results for people to read. Each function appends to `out`. */
#pragma once

#include "measure/comparison.h"
#include "measure/report.h"
#include "model/action_log.h"
#include "render/page.h"

/* A whole document, in HTML or Markdown. */
void render_report_page(const Report *report, Medium medium, GString *out);
void render_comparison_page(const Comparison *comparison, Medium medium, GString *out);

/* The same as HTML for another page to hold, with each count a link into the list of answers at
 * `answers`. */
void render_report_part(const Report *report, const char *answers, GString *out);
void render_comparison_part(const Comparison *comparison, const char *const answers[PERIODS],
                            GString *out);
/* Only the client's main rates. Nothing, where there are none. */
void render_client_rates(const Report *report, const char *answers, GString *out);

/* The headline alone, for a terminal. */
void render_report_headline(const Report *report, Medium medium, GString *out);
void render_comparison_headline(const Comparison *comparison, Medium medium, GString *out);

void render_action_list(const ActionLog *actions, Medium medium, GString *out);
