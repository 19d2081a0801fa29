/* The table of operations. The row ROW(NAME) stands for the Operation OPERATION_NAME. */
#pragma once

#include "ops/operation.h"

// clang-format off
#define OPERATION_ROWS(ROW) \
    /* Clients and runs */ \
    ROW(CLIENT_NEW) \
    ROW(CLIENT_SHOW) \
    ROW(CLIENT_LIST) \
    ROW(CLIENT_ADOPT) \
    ROW(CLIENT_FORGET) \
    ROW(CLIENT_RENAME) \
    ROW(CLIENT_START) \
    ROW(RUN_INIT) \
    ROW(RUN_NEXT) \
    ROW(DEMO) \
    /* Panels */ \
    ROW(PANEL_NEW) \
    ROW(PANEL_CHECK) \
    ROW(PANEL_DIFF) \
    /* Subjects */ \
    ROW(SUBJECT_ADD) \
    ROW(SUBJECT_EDIT) \
    ROW(SUBJECT_REMOVE) \
    ROW(SUBJECT_LIST) \
    /* Planning */ \
    ROW(PLAN) \
    ROW(STATUS) \
    /* Capturing by hand */ \
    ROW(CAPTURE) \
    ROW(CHATGPT_IMPORT) \
    /* Collecting */ \
    ROW(ENGINE_ADD) \
    ROW(ENGINE_LIST) \
    ROW(ENGINE_TEST) \
    ROW(ENGINE_REMOVE) \
    ROW(COLLECT) \
    ROW(SCHEDULE) \
    /* Reviewing */ \
    ROW(REVIEW_SAMPLE) \
    ROW(REVIEW_EXPORT) \
    ROW(REVIEW_IMPORT) \
    ROW(REVIEW_RECORD) \
    ROW(REVIEW_UNDO) \
    ROW(FACT_CHECK) \
    ROW(AMEND) \
    ROW(VOID) \
    /* Records */ \
    ROW(DRAFT) \
    ROW(VALIDATE) \
    ROW(IMPORT) \
    /* Results */ \
    ROW(REPORT) \
    ROW(COMPARE) \
    ROW(TREND) \
    ROW(MEMO) \
    ROW(POSITIONS) \
    ROW(EXPORT) \
    /* Actions */ \
    ROW(ACTION_ADD) \
    ROW(ACTION_IMPLEMENT) \
    ROW(ACTION_RETEST) \
    ROW(ACTION_CLOSE) \
    ROW(ACTION_AMEND) \
    ROW(ACTION_LIST) \
    ROW(ACTION_VALIDATE) \
    /* Handing over */ \
    ROW(VERIFY) \
    ROW(BUNDLE) \
    /* Tools */ \
    ROW(SUGGEST) \
    ROW(INDEX) \
    ROW(SCHEMA) \
    ROW(REPAIR)
// clang-format on

#define OPERATION_DECLARATION(name) extern const Operation OPERATION_##name;
OPERATION_ROWS(OPERATION_DECLARATION)
#undef OPERATION_DECLARATION

/* NULL-terminated. */
extern const Operation *const OPERATIONS[];
/* NULL when there is no such operation. */
const Operation *operation_named(const char *name);
