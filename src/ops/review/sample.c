#include "ops/review/review.h"
#include "workflow/review/audit.h"

typedef struct {
    int64_t size;
} SampleInput;

static const Member FIELDS[] = {
    MEMBER(SampleInput, size, "size", &COUNT_SHAPE, "how many answers to draw",
           .label = "Answers to draw"),
};
static const Shape INPUT = {OBJECT_OF(SampleInput, FIELDS)};

static const Member RESULT_MEMBERS[] = {
    MEMBER(SampleResult, draw, "draw", &COUNT_SHAPE, "which draw of the run this is"),
    MEMBER(SampleResult, answers, "answers", &TALLY_SHAPE, "the answers that it was drawn from"),
    MEMBER(SampleResult, drawn, "drawn", &TALLY_SHAPE, "the answers that were drawn"),
    MEMBER(SampleResult, pending, "pending", &TALLY_SHAPE, "those of them that await review"),
};
static const Shape RESULT = {OBJECT_OF(SampleResult, RESULT_MEMBERS)};

static bool run(OpCall *call, const void *input, void *result) {
    g_autoptr(GRand) rng = g_rand_new();
    if (!audit_draw(call->open_run, (size_t)((const SampleInput *)input)->size, rng))
        return false;
    const Audit *audit = call->open_run->audit;
    *(SampleResult *)result =
        (SampleResult){audit->draw, (int64_t)audit->entries.count, interner_count(audit->drawn),
                       (int64_t)audit_count_pending(call->open_run)};
    return true;
}

const Operation OPERATION_REVIEW_SAMPLE = {
    "review.sample",
    "Draw answers at random, to review in place of all of them",
    "Once every drawn answer is reviewed, a report can estimate the rates over all the answers. "
    "Draw after collection has ended, and at least 50. A larger number enlarges a sample that was "
    "already drawn.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .run = run,
};
