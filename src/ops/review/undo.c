#include "workflow/review/undo.h"

#include "ops/review/review.h"

typedef struct {
    const char *capture_id;
    const char *reviewer;
} UndoInput;

static const Member FIELDS[] = {
    MEMBER(UndoInput, capture_id, "capture", &TEXT_SHAPE, "the answer's id"),
    REVIEWER_FIELD(UndoInput, "the name that the review was recorded under"),
};
static const Shape INPUT = {OBJECT_OF(UndoInput, FIELDS)};

static bool run(OpCall *call, const void *given, void *result) {
    const UndoInput *input = given;
    UndoStack *undo_stack = undo_stack_kept(call->kept, call->open_run);
    if (!undo_stack_undo(undo_stack, input->capture_id, input->reviewer))
        return false;
    ((PendingResult *)result)->pending = (int64_t)review_count_pending(call->open_run);
    return true;
}

const Operation OPERATION_REVIEW_UNDO = {
    "review.undo",
    "Take back a review that you have just recorded",
    "It is retracted as a correction, and the answer awaits review again.",
    .input = &INPUT,
    .result = &PENDING_RESULT_SHAPE,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .is_for_pages = true,
    .run = run,
};
