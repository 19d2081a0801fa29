/* Writes tables of any size in bounded memory, to a file that appears whole. No cell becomes a
 * formula, and one that is too long for a spreadsheet is cut, and says so. */
#pragma once

#include "base/list.h"
#include "base/problems.h"

/* The first two are CsvDialect's, and hold one table. */
typedef enum { SHEET_FOR_SPREADSHEETS, SHEET_CSV, SHEET_XLSX } SheetFormat;

/* How a workbook shows a column. */
typedef enum { LOOK_SHORT, LOOK_NUMBER, LOOK_YES_NO, LOOK_PROSE } ColumnLook;

typedef struct SheetWriter SheetWriter;

/* It borrows `problems`. */
SheetWriter *sheet_writer_new(SheetFormat format, Problems *problems);
void sheet_writer_free(SheetWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SheetWriter, sheet_writer_free)

/* Tables are numbered from 0. `look_of` is asked about each title. */
void sheet_writer_add_table(SheetWriter *writer, const char *name, TextList titles,
                            ColumnLook (*look_of)(const char *title));
/* A cell may be NULL. False once anything has failed. */
bool sheet_writer_add_row(SheetWriter *writer, size_t table, TextList cells);
/* Only freeing may follow. */
bool sheet_writer_publish(SheetWriter *writer, const char *path);

bool path_names_workbook(const char *path);
