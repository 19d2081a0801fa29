/* A folder of CSV files, one for each exported table, in bounded memory. */
#pragma once

#include "render/export/tables.h"

typedef struct Tables Tables;

Tables *tables_new(Problems *problems);
void tables_free(Tables *tables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tables, tables_free)

/* Adds the rows of a report's results. `path` is its run or journal, whose last part names it. */
bool tables_add(Tables *tables, const Results *results, const char *path);
size_t tables_count(const Tables *tables, ExportTable table);

/* The folder appears whole. */
bool tables_save(const Tables *tables, const char *dir);
