#include "ops/subject/subject.h"

static const Member FIELDS[] = {
    MEMBER(SubjectChange, name, "name", &TEXT_SHAPE, "the company's name"),
    MEMBER(SubjectChange, domain, "domain", &TEXT_SHAPE, "its main site, on which citations count",
           .label = "Site"),
    SUBJECT_DETAIL_FIELDS,
    MEMBER(SubjectChange, id, "id", &TEXT_SHAPE, "its lasting id (default: made from the name)",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(SubjectChange, FIELDS)};

static bool run(OpCall *call, const void *input, void *result) {
    return subjects_add(call->open_run, input) && subjects_result_fill(call, result);
}

const Operation OPERATION_SUBJECT_ADD = {
    "subject.add",
    "Track a company",
    "The first is the client, and the rest are rivals. One that is added late gets suggestions "
    "on every answer already held, to be reviewed for it alone.",
    .input = &INPUT,
    .result = &SUBJECTS_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .run = run,
};
