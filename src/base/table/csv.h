/* Rows of separated cells, read and written. base/table/sheet.h finds a table among them. */
#pragma once

#include "base/table/row.h"

typedef struct {
    LIST_OF(CsvRow) rows; /* those that are not blank */
    size_t unclosed_line; /* of a quote that nothing closes, where reading stopped; or 0 */
    size_t length;        /* of the text up to the first row that was not read */
} CsvRows;

/* As a separator, makes each row one cell. */
#define CSV_WHOLE_LINES '\0'

/* Reads up to `most` rows of UTF-8 whose lines end in LF. A cell whose quotes are not CSV's, like
 * `"Best" CRM?` or `27" screen`, is taken as it stands. Cells are trimmed, and live in `arena`. */
CsvRows csv_read(const char *text, char separator, size_t most, Arena *arena);

typedef enum {
    /* UTF-16 with tabs. Excel splits any other file at its own locale's separator, or, given a
     * sep= line, ignores the byte-order mark and spoils the accents. */
    CSV_FOR_SPREADSHEETS,
    CSV_PLAIN, /* UTF-8 with commas */
} CsvDialect;

/* Excel holds 32,767 UTF-16 units in a cell. */
enum { CELL_UNITS_MAX = 32000 };
#define CELL_CUT_NOTE " [cut short: too long for a spreadsheet]"

/* Appends a row as one line of UTF-8, so that line numbers are a spreadsheet's row numbers. No
 * cell becomes a formula or passes Excel's limit. A cell may be NULL. */
void csv_append_row(GString *out, TextList cells, CsvDialect dialect);
/* Such rows in the encoding of that dialect. The caller frees it. */
GString *csv_encode(const GString *rows, CsvDialect dialect);
