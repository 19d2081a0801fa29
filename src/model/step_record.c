#include "model/step_record.h"

static const char *const EVENT_NAMES[] = {"dismissed", "restored", "planned", NULL};

static const Member MEMBERS[] = {
    MEMBER(StepRecord, at, "recordedAt", &TIME_SHAPE, "the time of the record"),
    MEMBER(StepRecord, step_id, "stepId", &FILLED_TEXT_SHAPE, "the step's id"),
    MEMBER(StepRecord, event, "event", CHOICE_OF(EVENT_NAMES), "what was decided"),
    MEMBER(StepRecord, by, "by", &TEXT_OR_NULL_SHAPE, "who decided it, or null"),
    MEMBER(StepRecord, note, "note", &TEXT_OR_NULL_SHAPE, "a remark, or null"),
    MEMBER(StepRecord, action_id, "actionId", &TEXT_OR_NULL_SHAPE, "the action's id, or null"),
};
const Shape STEP_RECORD_SHAPE = {OBJECT_OF(StepRecord, MEMBERS), .open = true};
