/* One row of a table, whatever kind of file it came from. */
#pragma once

#include "base/list.h"

typedef struct {
    TextList cells;
    size_t line; /* where it starts, from 1; in a workbook, the row's number */
} CsvRow;

/* A workbook's cell that is merged with those below it. */
typedef struct {
    size_t position;    /* among a row's cells */
    size_t top, bottom; /* lines */
} Merge;

typedef LIST_OF(Merge) Merges;

/* Is given each row that is not blank, which is gone after the call. False stops the reading. */
typedef bool (*RowVisit)(const CsvRow *row, void *context);

/* White space, and the zero-width characters that pasting leaves. */
bool cell_is_padding(gunichar character);
/* A copy of UTF-8 without such characters at its ends. */
const char *cell_trim(const char *text, size_t length, Arena *arena);
CsvRow row_copy(const CsvRow *row, Arena *arena);
