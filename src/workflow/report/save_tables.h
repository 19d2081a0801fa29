/* The exported tables as a folder of CSV files, or as the sheets of one workbook, in bounded
 * memory. */
#pragma once

#include "render/export/tables.h"

typedef struct Tables Tables;

Tables *tables_new(bool is_workbook, Problems *problems);
void tables_free(Tables *tables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tables, tables_free)

/* Adds the rows of a report's results. `path` is its run or journal, whose last part names it. */
bool tables_add(Tables *tables, const Results *results, const char *path);
size_t tables_count(const Tables *tables, ExportTable table);

/* The folder or the workbook appears whole. */
bool tables_save(const Tables *tables, const char *path);
