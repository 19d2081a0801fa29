/* Results as flat tables: one kind of thing a table, one thing a row, and an empty cell where a
 * value is missing. Columns are named as members are in JSON. */
#pragma once

#include "measure/results.h"

typedef enum {
    TABLE_OBSERVATIONS,
    TABLE_RATES,
    TABLE_CHANGES,
    TABLE_SOURCES,
    TABLE_SEARCHES,
    TABLE_CLAIMS,
    TABLE_DASHBOARD, /* see dashboard.h */
    EXPORT_TABLES
} ExportTable;
extern const char *const EXPORT_TABLE_NAMES[];

typedef struct {
    const char *run;
    /* Is given each row. */
    bool (*take)(ExportTable table, TextList cells, void *context);
    void *context;
} ExportSink;

TextList export_table_header(ExportTable table, Arena *arena);

bool export_column_is_number(const char *name);
/* Gives the sink every row of a report's results, but for the dashboard's. False after a problem,
 * or when the sink says so.
 */
bool export_tables_write(const Results *results, const ExportSink *sink);
