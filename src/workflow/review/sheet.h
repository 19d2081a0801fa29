/* Review in a spreadsheet: the queue goes out as a sheet, and its checked rows come back. */
#pragma once

#include "base/table/csv.h"
#include "workflow/review/review.h"

typedef struct {
    size_t rows;
    size_t unsure;
    bool only_drawn;
} SheetSize;

/* The file's bytes: a row for each pending capture and subject, unsure ones first. While an audit
 * awaits review, only its captures, unless `all`. NULL after a problem. The caller frees it. */
GString *review_sheet_export(OpenRun *open_run, CsvDialect dialect, bool all, SheetSize *size);

/* Records the checked rows, all or none. `batch` names the reviewer and the file, and receives the
 * counts. `unchecked` receives the number of rows that were left for later. */
bool review_sheet_import(OpenRun *open_run, const char *bytes, size_t length, ReviewBatch *batch,
                         size_t *unchecked);
