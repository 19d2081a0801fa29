#include "ops/plan/plan.h"
#include "workflow/review/review.h"
#include "workflow/run/given_up.h"

#define WORK_MEMBERS(Struct, work)                                                           \
    MEMBER(Struct, work.planned, "planned", &TALLY_SHAPE, "the attempts in the plan"),       \
        MEMBER(Struct, work.captured, "captured", &TALLY_SHAPE, "those that were answered"), \
        MEMBER(Struct, work.failed, "failed", &TALLY_SHAPE,                                  \
               "those that were tried and have no answer yet"),                              \
        MEMBER(Struct, work.due, "due", &TALLY_SHAPE,                                        \
               "those that were never tried, and whose day has come"),                       \
        MEMBER(Struct, work.extra, "outsidePlan", &TALLY_SHAPE,                              \
               "the captures that the plan does not have")

typedef struct {
    Work work;
} Controls;

static const Member CONTROL_MEMBERS[] = {WORK_MEMBERS(Controls, work)};
static const Shape CONTROLS = {OBJECT_OF(Controls, CONTROL_MEMBERS)};
static const Member SURFACE_MEMBERS[] = {
    MEMBER(SurfaceWork, surface, "surface", &TEXT_SHAPE, "where the questions are asked"),
    WORK_MEMBERS(SurfaceWork, questions),
    MEMBER(SurfaceWork, controls, "controls", &CONTROLS, "the same for identity controls"),
};
static const Shape SURFACE = {OBJECT_OF(SurfaceWork, SURFACE_MEMBERS)};
static const char *const STEP_NAMES[] = {[NEXT_SUBJECT] = "subject",
                                         [NEXT_COLLECT] = "collect",
                                         [NEXT_CAPTURE] = "capture",
                                         [NEXT_REVIEW] = "review",
                                         [NEXT_PLAN] = "plan",
                                         [NEXT_COLLECT_AGAIN] = "collect_again",
                                         [NEXT_CAPTURE_AGAIN] = "capture_again",
                                         [NEXT_WAIT] = "wait",
                                         [NEXT_REPORT] = "report",
                                         NULL};
static const Member MEMBERS[] = {
    WORK_MEMBERS(StatusResult, progress.questions),
    MEMBER(StatusResult, progress.controls, "controls", &CONTROLS,
           "the same for identity controls"),
    MEMBER(StatusResult, progress.surfaces, "surfaces", LIST_SHAPE_OF(&SURFACE),
           "the same for each surface"),
    MEMBER(StatusResult, pending, "pending", &TALLY_SHAPE, "the answers that await review"),
    MEMBER(StatusResult, observations, "observations", &TALLY_SHAPE, "the records in the journal"),
    MEMBER(StatusResult, next.kind, "nextStep", CHOICE_OF(STEP_NAMES), "what the run needs next"),
};
static const Shape RESULT = {OBJECT_OF(StatusResult, MEMBERS)};

static bool run(OpCall *call, G_GNUC_UNUSED const void *input, void *filled) {
    const OpenRun *open_run = call->open_run;
    StatusResult *result = filled;
    next_step_warn(open_run);
    result->progress = next_step_progress(open_run, call->arena);
    given_up_warn(open_run, result->progress.retries);
    result->next = next_step_of(open_run, &result->progress);
    result->pending = (int64_t)review_count_pending(open_run);
    result->observations = (int64_t)observation_set_count(open_run->attempts);
    return true;
}

const Operation OPERATION_STATUS = {
    "status",
    "Show how far the run has come, and what to do next",
    "Failed counts the planned attempts that were tried and have no answer yet.",
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_JOURNALS,
    .run = run,
};
