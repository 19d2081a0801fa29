/* The figures, days and pages in an export's cells. Each reader reports a faulty cell to the check.
 */
#pragma once

#include "base/table/written_time.h"
#include "model/traffic.h"
#include "sources/traffic/tables.h"

/* Days like "2026-09-10", both included. `from` is NULL where there is none. */
typedef struct {
    const char *from, *to;
} DayRange;

/* What the user says of files that do not say it themselves. */
typedef struct {
    DayRange period;
    const DateOrder *date_order; /* or NULL */
    TextList sites;              /* the client's domains, the main one first; or none */
} ExportHints;

/* Places the check on the table, and refuses one whose figures stand in two columns. */
bool table_open(const ExportTable *table, Check *check);
/* Refuses a row whose cells have slipped to the right. */
bool row_fits(const ExportTable *table, const CsvRow *row, Check *check);

static inline const char *table_cell(const ExportTable *table, const CsvRow *row,
                                     ExportColumn column) {
    return sheet_cell(&table->sheet, row, column);
}

/* NaN where it is blank or absent. */
double cell_figure(const ExportTable *table, const CsvRow *row, ExportColumn column, Check *check);
/* A path or an address without its query string; NULL for anything else. */
const char *cell_page(const char *text, Arena *arena);

typedef struct {
    DayRange *rows; /* for each row; none where it is blank, or a word such as "Total" */
    DayRange all;
    bool is_unbroken; /* no day of `all` is left out, so that its end is the period's */
} TableDays;

/* All empty for a table with no date column. `stated` helps to tell the day from the month. */
bool table_days(const ExportTable *table, DayRange stated, const ExportHints *hints,
                TableDays *days, Check *check);

/* Sets the import's period to `own`, else to the user's, else asks for it. */
bool settle_period(TrafficImport *import, DayRange own, const ExportHints *hints, Check *check);
