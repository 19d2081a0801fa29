/* The rows of a text file of any size, in bounded memory and in any ordinary encoding. */
#pragma once

#include "base/check.h"
#include "base/os/spool.h"
#include "base/table/row.h"

enum { TEXT_ROW_MEGABYTES_MAX = 16 };

#define SAVE_AS_TABLE                                                                           \
    "In your spreadsheet, choose File, Save As, \"Excel Workbook\" or \"CSV UTF-8\", and give " \
    "that file."

typedef struct {
    /* Is shown the file's start, as UTF-8 with LF, and may blank parts of it. It gives the
     * separator, or -1 after a problem. */
    int (*choose_separator)(char *start, void *context);
    RowVisit visit;
    void *context;
    bool legacy; /* set where the file was not Unicode, and was taken for Windows-1252 */
} TextRows;

/* False after a problem, and when the visitor stopped it. */
bool text_rows_read(const Spool *bytes, TextRows *rows, Check *check);
