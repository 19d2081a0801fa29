#include "ops/subject/subject.h"

static const Member FIELDS[] = {
    MEMBER(SubjectChange, id, "id", &TEXT_SHAPE, "the company's id"),
    MEMBER(SubjectChange, by, "reviewer", &TEXT_SHAPE,
           "who answers for retracting its observations", .optional = true, .label = "Your name"),
};
static const Shape INPUT = {OBJECT_OF(SubjectChange, FIELDS)};

static bool run(OpCall *call, const void *input, void *result) {
    const SubjectChange *change = input;
    return subjects_remove(call->open_run, change->id, change->by) &&
           subjects_result_fill(call, result);
}

const Operation OPERATION_SUBJECT_REMOVE = {
    "subject.remove",
    "Stop tracking a company",
    "Its observations are retracted, and kept in amendments.jsonl. Every capture stays.",
    .input = &INPUT,
    .result = &SUBJECTS_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .run = run,
};
