/* Finding a table's header, and the separator of a text that holds one. */
#pragma once

#include "base/table/sheet.h"

enum { HEADER_ROWS_MAX = 50 };

typedef struct {
    char separator;
    size_t line;     /* of the header, or 0 when there is none */
    size_t known;    /* how many of the columns it names */
    uint64_t rating; /* how like a header it is */
} SheetLayout;

/* Takes the row for the header where it is more like one than the best so far. */
void header_consider(SheetLayout *best, SheetColumns columns, const CsvRow *row, char separator);
/* It blanks the lines of `text` that are no rows, and so keeps the numbers of the others. */
SheetLayout header_find_in_text(char *text, SheetColumns columns);

bool header_is_title(const SheetColumn *column, const char *cell);
/* The position of the column's title, or -1. `duplicate`, which may be NULL, is set to a second
 * cell with the same title. */
ptrdiff_t header_find_column(const SheetColumn *column, const CsvRow *row, const char **duplicate);
