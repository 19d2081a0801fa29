/* The tables in a download: a text file that may hold several, a workbook, or a ZIP of CSV files.
 */
#pragma once

#include "sources/traffic/columns.h"

enum { EXPORT_MEGABYTES_MAX = 64, EXPORT_CELLS_MAX = 5000000, EXPORT_TABLES_MAX = 1000 };

typedef struct {
    const char *file;  /* that was handed in */
    const char *name;  /* of the file in the ZIP or of the sheet; else the file's own */
    TextList notes;    /* the comments since the table before, without their "#" */
    Sheet sheet;       /* under EXPORT_COLUMNS, with its header and rows */
    char decimal_mark; /* the likelier one */
} ExportTable;

typedef LIST_OF(ExportTable) ExportTables;

/* Those with a title that we know, in the check's arena. Its place names the file. */
bool export_tables_read(const Spool *bytes, ExportTables *tables, Check *check);

static inline bool table_has(const ExportTable *table, ExportColumn column) {
    return table->sheet.positions[column] >= 0;
}
