/* The results of the operations on files of records, for the front ends that show them. */
#pragma once

#include "ops/operation.h"
#include "store/journal.h"

typedef struct {
    const char *draft; /* JSON, where it was not saved */
    const char *out;   /* where it was */
} DraftResult;

typedef struct {
    int64_t records;
    int64_t samples;
    Maybe sample;      /* only where no panel says so */
    const char *input; /* these two are not members */
    const char *kind;  /* NULL for observations */
} ValidateResult;

typedef struct {
    int64_t imported;
    int64_t skipped;
    int64_t total;
    const char *log; /* not a member */
} ImportResult;

typedef struct {
    const char *log;
    Repair repair;
} RepairedJournal;

typedef struct {
    LIST_OF(RepairedJournal) journals;
} RepairResult;

typedef struct {
    const char *index;
    int64_t answers;
    int64_t observations;
} IndexResult;

typedef struct {
    const char *schema; /* JSON; one of these two is NULL */
    const char *example;
    Maybe sample;
} SchemaResult;
