#include "ops/table.h"

#include "base/text.h"

#define OPERATION_ADDRESS(name) &OPERATION_##name,
const Operation *const OPERATIONS[] = {OPERATION_ROWS(OPERATION_ADDRESS) NULL};

const Operation *operation_named(const char *name) {
    for (const Operation *const *operation = OPERATIONS; *operation; operation++)
        if (text_equal((*operation)->name, name))
            return *operation;
    return NULL;
}

/* The writers that a token may call. Any other takes a person, so a new one starts closed. Never
 * list one that can record, import, amend or void a review, a tone or a verdict, as editing or
 * removing a subject can, nor one that gives or takes away access. */
static const Operation *const WRITERS_OPEN_TO_TOKENS[] = {
    &OPERATION_CLIENT_START,   &OPERATION_CLIENT_FORGET,
    &OPERATION_CLIENT_RENAME,  &OPERATION_CLIENT_ARCHIVE,
    &OPERATION_CLIENT_RESTORE, &OPERATION_CYCLE_RENAME,
    &OPERATION_RUN_NEXT,       &OPERATION_CLIENT_CADENCE,
    &OPERATION_PANEL_NEW,      &OPERATION_PANEL_REVISE,
    &OPERATION_PANEL_WITHDRAW, &OPERATION_SUBJECT_ADD,
    &OPERATION_PLAN,           &OPERATION_CAPTURE,
    &OPERATION_CHATGPT_IMPORT, &OPERATION_REPLIES_IMPORT,
    &OPERATION_ENGINE_ADD,     &OPERATION_ENGINE_KEY,
    &OPERATION_ENGINE_FORGET,  &OPERATION_ENGINE_TEST,
    &OPERATION_ENGINE_REMOVE,  &OPERATION_COLLECT,
    &OPERATION_TRACK,          &OPERATION_CHANNEL_ADD,
    &OPERATION_CHANNEL_EDIT,   &OPERATION_CHANNEL_TEST,
    &OPERATION_CHANNEL_REMOVE, &OPERATION_CHANNEL_RETRY,
    &OPERATION_DIGEST,         &OPERATION_JUDGE_ON,
    &OPERATION_JUDGE_OFF,      &OPERATION_JUDGE,
    &OPERATION_REVIEW_SAMPLE,  &OPERATION_REVIEW_EXPORT,
    &OPERATION_DRAFT,          &OPERATION_REPORT,
    &OPERATION_COMPARE,        &OPERATION_TREND,
    &OPERATION_MEMO,           &OPERATION_EXPORT,
    &OPERATION_BUNDLE,         &OPERATION_INDEX,
    &OPERATION_AGENCY_SET,     &OPERATION_AGENCY_CLEAR,
    &OPERATION_TRAFFIC_IMPORT, &OPERATION_TRAFFIC_REMOVE,
    &OPERATION_STEP_PLAN,      &OPERATION_STEP_DISMISS,
    &OPERATION_STEP_RESTORE,   &OPERATION_SITE_CHECK,
    &OPERATION_ACTION_ADD,     &OPERATION_ACTION_IMPLEMENT,
    &OPERATION_ACTION_RETEST,  &OPERATION_ACTION_CLOSE,
    &OPERATION_ACTION_AMEND,
};

bool operation_is_open_to_tokens(const Operation *operation) {
    for (size_t i = 0; i < G_N_ELEMENTS(WRITERS_OPEN_TO_TOKENS); i++)
        if (WRITERS_OPEN_TO_TOKENS[i] == operation)
            return true;
    return !operation->writes && !operation->is_local;
}
