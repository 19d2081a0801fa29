#include "ops/subject/subject.h"

static const Member FIELDS[] = {
    MEMBER(SubjectChange, id, "id", &TEXT_SHAPE, "the company's id"),
    MEMBER(SubjectChange, name, "name", &TEXT_SHAPE, "its name", .optional = true),
    MEMBER(SubjectChange, domain, "domain", &TEXT_SHAPE, "its main site", .optional = true,
           .label = "Site"),
    SUBJECT_DETAIL_FIELDS,
    MEMBER(SubjectChange, removed, "remove", &TEXTS_SHAPE,
           "an alias, further domain or phrase to take away", .optional = true),
    SUBJECT_REVIEW_AGAIN_FIELD,
    MEMBER(SubjectChange, by, "reviewer", &TEXT_SHAPE, "who answers for corrected reviews",
           .optional = true, .label = "Your name"),
};
static const Shape INPUT = {OBJECT_OF(SubjectChange, FIELDS)};

static bool run(OpCall *call, const void *input, void *result) {
    return subjects_edit(call->open_run, input) && subjects_result_fill(call, result);
}

const Operation OPERATION_SUBJECT_EDIT = {
    "subject.edit",
    "Change a company's name, domains or phrases",
    "Reviews already made stay as they are unless you ask to review them again. A new main domain "
    "amends their citations.",
    .input = &INPUT,
    .result = &SUBJECTS_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .run = run,
};
