/* Reads an .xlsx workbook in bounded memory. A cell is the text that it shows; a formula is its
 * last result, and a date is written as in ISO 8601. */
#pragma once

#include "base/table/row.h"
#include "base/table/xlsx_part.h"

typedef struct {
    const char *name;
    const char *path; /* in the ZIP */
    Merges merges;    /* known once all of its rows have been visited */
} Worksheet;

typedef struct {
    XlsxFile file;
    LIST_OF(Worksheet) worksheets; /* those that are not hidden, in order */
    bool from_1904;
    Spool *strings;      /* the shared ones, one after another */
    GArray *string_ends; /* of int64_t */
    GArray *date_styles; /* of bool, for each style */
} Workbook;

/* It borrows the bytes and the check, in whose arena it lives. NULL after a problem. */
Workbook *workbook_read(XlsxFile file);
void workbook_release(Workbook *workbook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workbook, workbook_release)

/* False after a problem. A visitor that stops the reading is none. */
bool workbook_visit_rows(const Workbook *workbook, Worksheet *worksheet, RowVisit visit,
                         void *context);
