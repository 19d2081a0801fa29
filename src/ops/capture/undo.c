#include "base/text.h"
#include "ops/capture/capture.h"
#include "workflow/run/backlog.h"
#include "workflow/run/correction.h"

typedef struct {
    const char *id;
    const char *reviewer;
} UndoInput;

static const Member FIELDS[] = {
    MEMBER(UndoInput, id, "id", &TEXT_SHAPE, "the capture's id"),
    MEMBER(UndoInput, reviewer, "reviewer", &TEXT_SHAPE, "the name of whoever takes it back",
           .label = "Your name"),
};
static const Shape INPUT = {OBJECT_OF(UndoInput, FIELDS)};

static bool run(OpCall *call, const void *given, void *result) {
    const UndoInput *input = given;
    const CaptureEntry *entry = captures_find(call->open_run->captures, input->id);
    if (!entry)
        return problems_add(call->problems, RULE_REVIEW_CONFLICT, NOWHERE, "%s",
                            TR("That was already undone.\nIt is among the voided answers."));
    if (outcome_status(entry->outcome) == STATUS_VALID &&
        backlog_is_observed(backlog_of(call->open_run), entry->position))
        return problems_add(call->problems, RULE_REVIEW_CONFLICT, NOWHERE, "%s",
                            TR("That answer has been reviewed since.\n"
                               "To take it back with its reviews, void it on its own page."));
    const Capture *capture = open_run_read_capture(call->open_run, entry, call->arena);
    Correction correction = {call->open_run, input->reviewer, "Undone during capture", call->arena};
    if (!capture || !correction_void(&correction, entry) || !correction_commit(&correction))
        return false;
    *LIST_ADD(call->arena, ((CaptureResult *)result)->captures) = filed_capture_of(capture);
    return true;
}

const Operation OPERATION_CAPTURE_UNDO = {
    "capture.undo",
    "Take back an attempt that you have just filed",
    "It is voided, unless it has been reviewed, and its session is open again.",
    .input = &INPUT,
    .result = &CAPTURE_RESULT_SHAPE,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .is_for_pages = true,
    .run = run,
};
