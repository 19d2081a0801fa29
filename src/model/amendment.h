/* An amendment is the trace of one corrected or retracted record: a line of amendments.jsonl. */
#pragma once

#include "base/json/shape.h"

typedef enum {
    AMENDED_OBSERVATIONS,
    AMENDED_CAPTURES,
    AMENDED_ACTIONS,
    AMENDED_JOURNALS
} AmendedJournal;

typedef struct {
    AmendedJournal journal;
    const char *record_id;
    Moment amended_at;
    const char *amended_by;
    const char *reason;
    const char *old_record; /* JSON */
    const char *new_record; /* JSON; NULL when the record was retracted */
} Amendment;

extern const Shape AMENDMENT_SHAPE;
/* Who makes a correction, or why. */
extern const Shape CORRECTION_WORDS_SHAPE;
