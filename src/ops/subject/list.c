#include "ops/subject/subject.h"
#include "workflow/review/review.h"

static const Member RESULT[] = {
    MEMBER(SubjectsResult, roster.subjects, "subjects", &ROSTER_SHAPE,
           "the client, then the rivals"),
    MEMBER(SubjectsResult, pending, "pending", &TALLY_SHAPE, "the answers that await review"),
};
const Shape SUBJECTS_RESULT_SHAPE = {OBJECT_OF(SubjectsResult, RESULT)};

bool subjects_result_fill(const OpCall *call, SubjectsResult *result) {
    *result =
        (SubjectsResult){*call->open_run->roster, (int64_t)review_count_pending(call->open_run)};
    return true;
}

static bool run(OpCall *call, G_GNUC_UNUSED const void *input, void *result) {
    return subjects_result_fill(call, result);
}

const Operation OPERATION_SUBJECT_LIST = {
    "subject.list",
    "Show the client and the rivals",
    "They are kept in the run's subjects.json.",
    .result = &SUBJECTS_RESULT_SHAPE,
    .role = ROLE_VIEWER,
    .needs = NEEDS_JOURNALS,
    .run = run,
};
