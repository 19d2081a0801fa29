/* The result of the operation "export". */
#pragma once

#include "base/os/spool.h"
#include "render/export/tables.h"

typedef struct {
    int64_t counts[EXPORT_TABLES];
} TableRows;

typedef struct {
    const char *out;
    int64_t records;       /* 0 for tables */
    const TableRows *rows; /* NULL for records */
    const Spool *unsaved;  /* the records, where `out` is "-" and the front end is to print them */
} Exported;
