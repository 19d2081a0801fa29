/* The rows of another tool's export, one at a time and in bounded memory: a table as
 * base/table/sheet.h reads it, JSON, or JSON Lines. */
#pragma once

#include "workflow/import/columns.h"

typedef struct {
    const Layout *layout; /* checked, and in the check's arena */
    TextList cells;       /* by its titles; a member that JSON lacks, or holds as null, is NULL */
    size_t line;
    const char *record; /* the whole row as one line of JSON, which is its evidence */
} ExportRow;

typedef struct {
    const ColumnRules *rules;
    const char *list; /* the member that holds the rows, for JSON with several lists; or NULL */
    /* The row is gone after the call. False stops the reading, and follows a problem. */
    bool (*visit)(const ExportRow *row, void *context);
    void *context;
    bool legacy; /* set where the file was taken for Windows-1252 */
} ExportReader;

/* False after a problem. */
bool export_rows_read(const Spool *bytes, ExportReader *reader, Check *check);
/* The same, for UTF-8 that opens like JSON. */
bool export_rows_read_json(const Spool *bytes, const ExportReader *reader, Check *check);

/* NULL where the row has no such column or member. */
const char *export_row_cell(const ExportRow *row, Column column);
