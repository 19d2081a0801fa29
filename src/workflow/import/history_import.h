/* Brings another tool's answers into a client, which it makes if need be, with its panel and its
 * cycles. It files all of them or none. */
#pragma once

#include "base/job.h"
#include "base/os/spool.h"
#include "base/table/written_time.h"
#include "model/conditions.h"
#include "model/roster.h"

typedef enum { CYCLE_MONTH, CYCLE_WEEK, CYCLE_DAY } CycleLength;

/* A file from a terminal, or an upload. */
typedef struct {
    const char *name;
    const Spool *bytes;
} ExportFile;

/* What is NULL or empty was not said. */
typedef struct {
    LIST_OF(ExportFile) files;
    const char *client_dir;
    const Roster *subjects; /* a new client needs these, or a brand and its domain */
    const char *brand;
    const char *domain;
    const CollectionMethod *method;
    const CycleLength *cycle; /* by default that of the client's imported cycles, else a month */
    const DateOrder *date_order;
    TextList map;        /* "FIELD=COLUMN" */
    TextList engines;    /* "NAME=SURFACE" or "NAME=skip" */
    const char *list;    /* see ExportReader */
    const char *at;      /* the time of rows with no such column */
    const char *surface; /* and their engine, by any name */
    const char *market;  /* these two are for new questions of which the rows do not say */
    const char *language;
    bool dry_run;
} ImportRequest;

typedef struct {
    const char *field;
    const char *column;
} TakenColumn;

typedef struct {
    const char *name;
    const char *surface; /* NULL where its rows are left out */
    int64_t rows;
} TakenEngine;

typedef struct {
    const char *dir;
    bool is_new;
    int64_t filed;
} FilledCycle;

typedef struct {
    const char *reason;
    int64_t rows;
} LeftOut;

/* What was done, or in a dry run would be. */
typedef struct {
    const char *client_dir;
    bool is_new_client;
    bool dry_run;
    LIST_OF(TakenColumn) columns;
    TextList unread_columns;
    LIST_OF(TakenEngine) engines;
    LIST_OF(FilledCycle) cycles;
    LIST_OF(LeftOut) left_out;
    int64_t rows; /* each is filed, already filed or left out */
    int64_t filed;
    int64_t failed; /* of those filed */
    int64_t already_filed;
    const char *panel_version; /* NULL when nothing is filed */
    int64_t new_questions;
    TextList assumed; /* sentences */

    TextList titles; /* of all the columns, even after a problem. One may repeat */
} ImportResult;

/* Fills the zeroed `result` in `arena`. False after a problem. */
bool history_import(const ImportRequest *request, ImportResult *result, Arena *arena,
                    const Job *job);
