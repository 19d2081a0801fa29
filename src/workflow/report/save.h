/* Saving a report, a comparison or a trend, as a new folder that appears whole. */
#pragma once

#include "render/report/documents.h"

typedef enum { FORMAT_JSON, FORMAT_MARKDOWN, FORMAT_HTML, FORMAT_ALL } ResultFormat;
/* The file endings: NULL-terminated, and indexed by ResultFormat. */
extern const char *const RESULT_FORMAT_NAMES[];

/* The files' name without its ending, like "report". */
const char *results_stem(const Results *results);

bool results_save(const Results *results, Presentation presentation, const char *dir,
                  ResultFormat format, Problems *problems);
