/* Saving a report or a comparison, as a new folder that appears whole. */
#pragma once

#include "measure/comparison.h"
#include "measure/report.h"

typedef enum { FORMAT_JSON, FORMAT_MARKDOWN, FORMAT_HTML, FORMAT_ALL } ResultFormat;
/* The file endings: NULL-terminated, and indexed by ResultFormat. */
extern const char *const RESULT_FORMAT_NAMES[];

bool results_save_report(const Report *report, const char *dir, ResultFormat format,
                         Problems *problems);
bool results_save_comparison(const Comparison *comparison, const char *dir, ResultFormat format,
                             Problems *problems);
