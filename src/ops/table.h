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
    ROW(START_READ) \
    ROW(CLIENT_ARCHIVE) \
    ROW(CLIENT_RESTORE) \
    ROW(CYCLE_RENAME) \
    ROW(CLIENT_START) \
    ROW(HISTORY_IMPORT) \
    ROW(HISTORY_UPLOAD) \
    ROW(RUN_INIT) \
    ROW(RUN_NEXT) \
    ROW(DEMO) \
    /* Panels */ \
    ROW(PANEL_DRAFT) \
    ROW(PANEL_NEW) \
    ROW(PANEL_CHECK) \
    ROW(PANEL_DIFF) \
    ROW(PANEL_REVISE) \
    ROW(PANEL_WITHDRAW) \
    /* Subjects */ \
    ROW(SUBJECT_ADD) \
    ROW(SUBJECT_EDIT) \
    ROW(SUBJECT_REMOVE) \
    ROW(SUBJECT_LIST) \
    ROW(SUBJECT_PREVIEW) \
    ROW(SUBJECT_SAVE) \
    /* Planning */ \
    ROW(PLAN) \
    ROW(STATUS) \
    /* Capturing by hand */ \
    ROW(CAPTURE) \
    ROW(CAPTURE_UNDO) \
    ROW(CAPTURE_RESTORE) \
    ROW(CHATGPT_IMPORT) \
    ROW(REPLIES_IMPORT) \
    /* Collecting */ \
    ROW(ENGINE_ADD) \
    ROW(ENGINE_CONNECT) \
    ROW(ENGINE_KEY) \
    ROW(ENGINE_FORGET) \
    ROW(ENGINE_LIST) \
    ROW(ENGINE_TEST) \
    ROW(ENGINE_REMOVE) \
    ROW(COLLECT) \
    ROW(SCHEDULE) \
    /* Digests and alerts */ \
    ROW(CHANNEL_ADD) \
    ROW(CHANNEL_EDIT) \
    ROW(CHANNEL_LIST) \
    ROW(CHANNEL_TEST) \
    ROW(CHANNEL_REMOVE) \
    ROW(CHANNEL_RETRY) \
    ROW(DIGEST) \
    /* Tracking */ \
    ROW(CLIENT_CADENCE) \
    ROW(TRACK) \
    ROW(AUTOTRACK) \
    /* A second opinion */ \
    ROW(JUDGE_ON) \
    ROW(JUDGE_OFF) \
    ROW(JUDGE) \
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
    ROW(REPORT_COPY) \
    ROW(COMPARE) \
    ROW(TREND) \
    ROW(MEMO) \
    ROW(POSITIONS) \
    ROW(EXPORT) \
    /* A few figures or answers */ \
    ROW(FIGURES_STANDING) \
    ROW(FIGURES_CHANGES) \
    ROW(FIGURES_BRANDS) \
    ROW(FIGURES_TOPICS) \
    ROW(FIGURES_QUESTIONS) \
    ROW(FIGURES_SOURCES) \
    ROW(FIGURES_TONE) \
    ROW(ANSWER_LIST) \
    ROW(ANSWER_SHOW) \
    /* The agency */ \
    ROW(AGENCY_SET) \
    ROW(AGENCY_SHOW) \
    ROW(AGENCY_CLEAR) \
    /* A team */ \
    ROW(PERSON_ADD) \
    ROW(PERSON_LINK) \
    ROW(PERSON_EDIT) \
    ROW(PERSON_REMOVE) \
    ROW(PERSON_LIST) \
    ROW(TOKEN_ADD) \
    ROW(TOKEN_REVOKE) \
    ROW(TOKEN_LIST) \
    /* Traffic */ \
    ROW(TRAFFIC_IMPORT) \
    ROW(TRAFFIC_SHOW) \
    ROW(TRAFFIC_PAGES) \
    ROW(TRAFFIC_REMOVE) \
    /* Claims */ \
    ROW(CLAIM_LIST) \
    ROW(CLAIM_SHOW) \
    ROW(CLAIM_CHECK) \
    ROW(CLAIM_LAPSE) \
    /* Next steps */ \
    ROW(STEP_LIST) \
    ROW(STEP_PLAN) \
    ROW(STEP_DISMISS) \
    ROW(STEP_RESTORE) \
    /* The site */ \
    ROW(SITE_CHECK) \
    ROW(SITE_SHOW) \
    ROW(SITE_ROBOTS) \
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
/* Whether a token may call it at all. One that writes must be listed in table.c for that. */
bool operation_is_open_to_tokens(const Operation *operation);
