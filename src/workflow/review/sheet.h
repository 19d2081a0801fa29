/* Review in a spreadsheet: the queue goes out as a sheet, and its checked rows come back. */
#pragma once

#include "base/os/spool.h"
#include "base/table/sheet_writer.h"
#include "workflow/review/review.h"

typedef struct {
    size_t rows;
    size_t unsure;
    bool only_drawn;
} SheetSize;

enum { REVIEW_SHEET_BYTES_MAX = 1 << 30 };

/* Writes a row for each pending capture and subject, unsure ones first. While an audit awaits
 * review, only its captures, unless `all`. With `prompt_ids`, the captures of those questions,
 * drawn or not. */
bool review_sheet_export(OpenRun *open_run, SheetWriter *writer, bool all, TextList prompt_ids,
                         SheetSize *size);

/* Records the checked rows, all or none. `batch` names the reviewer and the file, and receives the
 * counts. `unchecked` receives the number of rows that were left for later. */
bool review_sheet_import(OpenRun *open_run, const Spool *bytes, ReviewBatch *batch,
                         size_t *unchecked);
