/* A table as people and spreadsheets save it: as a workbook, in Markdown, or as text in any
 * ordinary encoding and with any separator; under a title, and with its columns in any order and
 * under any of their names. */
#pragma once

#include "base/check.h"
#include "base/os/spool.h"
#include "base/table/row.h"

/* In this module, `words` are alternatives as base/fold.h folds them: "|yes|oui|". */
typedef struct {
    const char *name;
    const char *words; /* its titles; where a header has several, the earliest here wins */
    /* "* questions" among those stands for any short title that ends so, beside another known one.
     */
    bool required;
} SheetColumn;

typedef LIST_OF(const SheetColumn) SheetColumns;

/* It lives in the check's arena. */
typedef struct {
    SheetColumns columns;
    const CsvRow *header;  /* NULL when no row names the first of the columns */
    LIST_OF(CsvRow) above; /* the rows above the header */
    LIST_OF(CsvRow) rows;  /* those below it, or all; only sheet_read keeps them */
    Merges merges;         /* only sheet_read repeats their values in the rows that they cover */
    ptrdiff_t *positions;  /* of each column among the cells, or -1 */
    bool legacy;           /* it was not Unicode, and was taken for Windows-1252 */
} Sheet;

/* Hands `visit` each row below the header, or with none every row, in bounded memory. A workbook's
 * table is on the sheet with the best header. `unpacked_max` bounds each file inside a workbook.
 * NULL after a problem. */
typedef bool (*SheetVisit)(const Sheet *sheet, const CsvRow *row, void *context);
Sheet *sheet_walk(const Spool *bytes, int64_t unpacked_max, SheetColumns columns, SheetVisit visit,
                  void *context, Check *check);
/* The same for a small table, whose rows it keeps. */
Sheet *sheet_read(const char *bytes, size_t length, SheetColumns columns, Check *check);

/* Empty where the row or the sheet lacks that column. */
const char *sheet_cell(const Sheet *sheet, const CsvRow *row, size_t column);
/* Whether the header's cell at `position` is one of the titles of that column. */
bool sheet_title_fits(const Sheet *sheet, size_t position, size_t column);
/* Reports a cell, with its line, column and value. `complaint` follows the value, and ends in the
 * remedy. Returns false. */
bool sheet_refuse_cell(const Sheet *sheet, const CsvRow *row, size_t column, const char *complaint,
                       Check *check);

/* Where `text` stands in `words`, whatever its case, accents and punctuation; or NULL. */
const char *sheet_find_word(const char *words, const char *text);
