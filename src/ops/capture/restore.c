#include "ops/capture/capture.h"
#include "workflow/capture/voided.h"

typedef struct {
    const char *id;
    const char *reviewer;
} RestoreInput;

static const Member FIELDS[] = {
    MEMBER(RestoreInput, id, "id", &TEXT_SHAPE, "the id of the voided capture"),
    MEMBER(RestoreInput, reviewer, "reviewer", &TEXT_SHAPE, "the name of whoever restores it",
           .label = "Your name"),
};
static const Shape INPUT = {OBJECT_OF(RestoreInput, FIELDS)};

static bool run(OpCall *call, const void *given, void *result) {
    const RestoreInput *input = given;
    const Capture *capture =
        voided_restore(call->open_run, input->id, input->reviewer, call->arena);
    if (capture)
        *LIST_ADD(call->arena, ((CaptureResult *)result)->captures) = filed_capture_of(capture);
    return capture != NULL;
}

const Operation OPERATION_CAPTURE_RESTORE = {
    "capture.restore",
    "Restore a voided answer",
    "It is filed again with its own time, session and evidence, and awaits review.",
    .input = &INPUT,
    .result = &CAPTURE_RESULT_SHAPE,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .is_for_pages = true,
    .run = run,
};
