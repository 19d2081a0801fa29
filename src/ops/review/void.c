#include "ops/review/review.h"
#include "workflow/run/correction.h"

static const Member FIELDS[] = {CORRECTION_FIELDS};
static const Shape INPUT = {OBJECT_OF(CorrectionInput, FIELDS)};

static const Member RESULT_MEMBERS[] = {
    MEMBER(VoidResult, observations, "observations", &TALLY_SHAPE, "how many were retracted"),
};
static const Shape RESULT = {OBJECT_OF(VoidResult, RESULT_MEMBERS)};

static bool run(OpCall *call, const void *given, void *result) {
    const CorrectionInput *input = given;
    Correction correction = {call->open_run, input->reviewer, input->reason, call->arena};
    /* A capture never changes, so only an observation is held against the stamp. */
    const CaptureEntry *entry = captures_find(call->open_run->captures, input->id);
    const ObservationEntry *attempt =
        entry ? NULL : correction_find(&correction, input->id, input->stamp);
    bool is_ready = entry ? correction_void(&correction, entry)
                          : attempt && correction_retract(&correction, attempt);
    *(VoidResult *)result = (VoidResult){(int64_t)correction.amendments.count - (entry != NULL),
                                         entry ? input->id : NULL};
    return is_ready && correction_commit(&correction);
}

const Operation OPERATION_VOID = {
    "void",
    "Retract a misfiled capture",
    "Its observations go with it, and its session is open again. With an observation's id, only "
    "that one goes. The old records and the evidence are kept, with who, when and why.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .run = run,
};
