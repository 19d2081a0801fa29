/* Results as flat tables: one kind of thing a table, one thing a row, and an empty cell where a
 * value is missing. Columns are named as members are in JSON. */
#pragma once

#include "measure/results.h"

typedef enum {
    TIDY_OBSERVATIONS,
    TIDY_RATES,
    TIDY_CHANGES,
    TIDY_SOURCES,
    TIDY_SEARCHES,
    TIDY_CLAIMS,
    TIDY_TABLES
} TidyTable;
extern const char *const TIDY_NAMES[];

typedef struct {
    const char *run;
    /* Is given each row. */
    bool (*take)(TidyTable table, TextList cells, void *context);
    void *context;
} TidySink;

TextList tidy_header(TidyTable table, Arena *arena);

/* Gives the sink every row of a report's results. False after a problem, or when the sink says so.
 */
bool tidy_write(const Results *results, const TidySink *sink);
