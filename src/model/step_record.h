/* A line of the journal of next steps: what a person decided about one of them. */
#pragma once

#include "base/json/shape.h"
#include "base/moment.h"

typedef enum { STEP_DISMISSED, STEP_RESTORED, STEP_PLANNED } StepEvent;

typedef struct {
    Moment at; /* for a plan, the action's own time */
    const char *step_id;
    StepEvent event;
    const char *by;        /* or NULL */
    const char *note;      /* why it was dismissed, or the action's change; or NULL */
    const char *action_id; /* only for a plan */
} StepRecord;

typedef LIST_OF(StepRecord) StepRecords;

extern const Shape STEP_RECORD_SHAPE;
