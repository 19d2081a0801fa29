/* A table as people and spreadsheets save it: in any ordinary encoding, with any separator, under
 * a title, and with its columns in any order and under any of their names. */
#pragma once

#include "base/check.h"
#include "base/table/csv.h"

/* In this module, `words` are alternatives as base/fold.h folds them: "|yes|oui|". */
typedef struct {
    const char *name;
    const char *words; /* its titles; where a header has several, the earliest here wins */
    bool required;
} SheetColumn;

typedef LIST_OF(const SheetColumn) SheetColumns;

/* It lives in the check's arena. */
typedef struct {
    SheetColumns columns;
    const CsvRow *header;  /* NULL when no row names the first of the columns */
    LIST_OF(CsvRow) above; /* the rows above the header */
    LIST_OF(CsvRow) rows;  /* those below it, or all */
    ptrdiff_t *positions;  /* of each column among the cells, or -1 */
    bool legacy;           /* it was not Unicode, and was taken for Windows-1252 */
} Sheet;

/* NULL after a problem. */
Sheet *sheet_read(const char *bytes, size_t length, SheetColumns columns, Check *check);

/* Empty where the row or the sheet lacks that column. */
const char *sheet_cell(const Sheet *sheet, const CsvRow *row, size_t column);
/* Reports a cell, with its line, column and value. `complaint` follows the value, and ends in the
 * remedy. Returns false. */
bool sheet_refuse_cell(const Sheet *sheet, const CsvRow *row, size_t column, const char *complaint,
                       Check *check);

/* Where `text` stands in `words`, whatever its case, accents and punctuation; or NULL. */
const char *sheet_find_word(const char *words, const char *text);
