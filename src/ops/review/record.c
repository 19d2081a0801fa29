#include "base/text.h"
#include "ops/review/review.h"
#include "workflow/claims/known.h"
#include "workflow/review/undo.h"

const char *const ORDER_NAMES[] = {"unreviewed", "no", "yes", NULL};

typedef struct {
    const char *capture_id;
    const char *reviewer;
    LIST_OF(Review) subjects;
    Review labels;
    TextList known;
    bool is_complete;
} RecordReviewInput;

static const Shape FACTS = {SHAPE_LIST, .items = &FACT_CHECK_SHAPE, .nullable = true};
static const Member SUBJECT_MEMBERS[] = {
    MEMBER(Review, subject_id, "subject", &TEXT_SHAPE, "the subject's id"),
    MEMBER(Review, mentioned, "mentioned", &BOOL_SHAPE, "whether the answer identifies it"),
    MEMBER(Review, recommended, "recommended", &BOOL_SHAPE, "whether the answer offers it"),
    MEMBER(Review, cited, "cited", &MAYBE_SHAPE, "whether the links on its domain count"),
    MEMBER(Review, subject_position, "position", &COUNT_OR_NULL_SHAPE, "its place in a ranked list",
           .optional = true),
    MEMBER(Review, tone, "tone", CHOICE_OF(REVIEWED_TONE_NAMES), "how the answer speaks of it",
           .optional = true),
    MEMBER(Review, tone_quote, "extract", &TEXT_SHAPE, "the answer's words that show that tone",
           .optional = true),
    MEMBER(Review, fact_checks, "factChecks", &FACTS, "its checked claims", .optional = true),
};
static const Shape SUBJECT = {OBJECT_OF(Review, SUBJECT_MEMBERS)};

static const Member FIELDS[] = {
    MEMBER(RecordReviewInput, capture_id, "capture", &TEXT_SHAPE, "the answer's id"),
    REVIEWER_FIELD(RecordReviewInput, "your name: it is kept with the record"),
    MEMBER(RecordReviewInput, subjects, "subjects", LIST_SHAPE_OF(&SUBJECT),
           "the labels of each subject"),
    WHOLE_ANSWER_FIELDS(RecordReviewInput),
    MEMBER(RecordReviewInput, known, "known", &TEXTS_SHAPE, "a verdict that was filled in",
           .optional = true, .label = "Checked before"),
    MEMBER(RecordReviewInput, is_complete, "complete", &BOOL_SHAPE,
           "no claim about the client is left unchecked", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(RecordReviewInput, FIELDS)};

static const Member RESULT_MEMBERS[] = {
    MEMBER(PendingResult, pending, "pending", &TALLY_SHAPE, "the answers that await review"),
};
const Shape PENDING_RESULT_SHAPE = {OBJECT_OF(PendingResult, RESULT_MEMBERS)};

/* Any fact check makes the answer count towards fact accuracy. So verdicts that were filled in are
 * saved only where the reviewer has gone through its claims, and has not said that it has none. */
static bool takes_known(const OpCall *call, const RecordReviewInput *input, const Review *review) {
    return text_equal(review->subject_id, roster_client_id(call->open_run->roster)) &&
           review->mentioned &&
           (review->fact_checks.count || (input->is_complete && !review->fact_checks.items));
}

static bool run(OpCall *call, const void *given, void *result) {
    const RecordReviewInput *input = given;
    ReviewBatch batch = {.reviewer = input->reviewer};
    FOR_EACH (subject, input->subjects) {
        Review *review = LIST_ADD(call->arena, batch.reviews);
        *review = *subject;
        review->capture_id = input->capture_id;
        review->identity_correct = input->labels.identity_correct;
        review->explicitly_ordered = input->labels.explicitly_ordered;
        review->list_length = input->labels.list_length;
        if (takes_known(call, input, review) &&
            !known_claims_confirm(call->open_run, input->known, review, call->arena))
            return false;
    }
    if (!undo_stack_record(undo_stack_kept(call->kept, call->open_run), &batch))
        return false;
    ((PendingResult *)result)->pending = (int64_t)review_count_pending(call->open_run);
    return true;
}

const Operation OPERATION_REVIEW_RECORD = {
    "review.record",
    "Record the review of one answer",
    "An answer that someone has reviewed in the meantime is refused, and their review stands.",
    .input = &INPUT,
    .result = &PENDING_RESULT_SHAPE,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .is_for_pages = true,
    .run = run,
};
