#include "ops/action/action.h"

static const Member FIELDS[] = {
    ACTION_ID_FIELD(ActionStep),
    MEMBER(ActionStep, patch_refs, "patches", &TEXTS_SHAPE,
           "a commit, ticket or saved copy that shows the change", .label = "What shows the change",
           .record_member = "patchRefs"),
    ACTION_TIME_FIELD("it went live", "Live since", "implementedAt"),
    ACTION_JOURNALS_FIELD(ActionStep),
    ACTION_KEEP_PAGE_FIELD,
};
static const Shape INPUT = {OBJECT_OF(ActionStep, FIELDS)};

static bool run(OpCall *call, const void *input, void *result) {
    return action_step_run(call, ACTION_IMPLEMENTED, input, result);
}

const Operation OPERATION_ACTION_IMPLEMENT = {
    "action.implement",
    "Record that the change is live",
    "Only answers collected after this moment can be its retest.",
    .input = &INPUT,
    .result = &CHANGED_ACTION_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_RUN,
    .writes = true,
    .run = run,
};
