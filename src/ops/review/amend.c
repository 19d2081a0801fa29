#include "base/text.h"
#include "base/typed_count.h"
#include "ops/review/review.h"
#include "workflow/review/relabel.h"
#include "workflow/review/tones.h"
#include "workflow/run/backlog.h"

enum { CLAIMS_UNREVIEWED, CLAIMS_NONE };
static const char *const CLAIMS_NAMES[] = {"unreviewed", "none", NULL};

typedef struct {
    CorrectionInput correction;
    Maybe mentioned;
    Maybe recommended;
    Review labels; /* all but those two */
    TextList places;
    int claims;
} AmendInput;

static const Member FIELDS[] = {
    CORRECTION_FIELDS,
    MEMBER(AmendInput, labels.subject_id, "subject", &TEXT_SHAPE,
           "whose labels (default: the client's)", .optional = true),
    MEMBER(AmendInput, mentioned, "mentioned", &MAYBE_SHAPE, "the answer identifies it",
           .optional = true),
    MEMBER(AmendInput, recommended, "recommended", &MAYBE_SHAPE, "the answer offers it",
           .optional = true),
    MEMBER(AmendInput, labels.cited, "cited", &MAYBE_SHAPE, "the links on its domain count",
           .optional = true),
    MEMBER(AmendInput, labels.tone, "tone", CHOICE_OF(REVIEWED_TONE_NAMES),
           "how the answer speaks of it", .optional = true),
    MEMBER(AmendInput, labels.tone_quote, "extract", &TEXT_SHAPE,
           "the answer's words that show that tone", .optional = true),
    WHOLE_ANSWER_FIELDS(AmendInput),
    MEMBER(AmendInput, labels.subject_position, "position", &TALLY_SHAPE,
           "its place in that list, or 0 when it is not there", .optional = true, .label = "Place",
           .record_member = "subjectPosition"),
    MEMBER(AmendInput, places, "places", LIST_SHAPE_OF(&TEXT_SHAPE),
           "another brand's place in that list, as its id, = and the number", .optional = true,
           .label = "Other brands' places"),
    MEMBER(AmendInput, labels.fact_checks, "factChecks", LIST_SHAPE_OF(&FACT_CHECK_SHAPE),
           "its checked claims, in place of those that it has", .optional = true),
    MEMBER(AmendInput, claims, "claims", CHOICE_OF(CLAIMS_NAMES),
           "drop its checked claims, and say that they are unreviewed or that there are none",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(AmendInput, FIELDS)};

static const Member RESULT_MEMBERS[] = {
    MEMBER(AmendResult, id, "id", &TEXT_SHAPE, "the observation's id"),
    MEMBER(AmendResult, amended, "amended", &BOOL_SHAPE, "false when it had these labels"),
};
static const Shape RESULT = {OBJECT_OF(AmendResult, RESULT_MEMBERS)};

/* The id of the observation that is meant, or NULL after a problem. */
static const char *observation_id(OpCall *call, const AmendInput *input) {
    const char *id = input->correction.id;
    if (!captures_find(call->open_run->captures, id))
        return id;
    const char *subject = input->labels.subject_id;
    subject = subject ? subject : roster_client_id(call->open_run->roster);
    const ObservationEntry *attempt = subject ? review_find(call->open_run, id, subject) : NULL;
    if (!attempt)
        problems_add(call->problems, RULE_RECORD_UNKNOWN, AT_FIELD("subject"),
                     "The capture %s has no review for %s.\n"
                     "Check " NAME_FIELD("subject") ", or review it first.",
                     QUOTE(id), QUOTE(subject ? subject : ""));
    return attempt ? attempt->id : NULL;
}

static bool check_amendable(OpCall *call, const Observation *old, const char *subject_id) {
    if (!old->classification)
        return problems_add(call->problems, RULE_FAILURE_SHAPE, AT_FIELD("id"),
                            "%s is a failed attempt, and has no labels.\n"
                            "If it was misfiled, use " NAME_OPERATION("void") ".",
                            QUOTE(old->id));
    return !subject_id || text_equal(subject_id, old->subject.id) ||
           problems_add(call->problems, RULE_SUBJECT_MISMATCH, AT_FIELD("subject"),
                        "%s is the review for %s, and not for %s.\n"
                        "Give the capture's id, or leave out " NAME_FIELD("subject") ".",
                        QUOTE(old->id), QUOTE(old->subject.id), QUOTE(subject_id));
}

static bool change_ranking(OpCall *call, const Review *given, Review *review) {
    bool is_placed =
        op_given(call, "position") || op_given(call, "length") || op_given(call, "places");
    if (op_given(call, "ordered"))
        review->explicitly_ordered = given->explicitly_ordered;
    else if (is_placed)
        review->explicitly_ordered = MAYBE_YES;
    if (review->explicitly_ordered != MAYBE_YES) {
        review->subject_position = review->list_length = 0;
        return !is_placed || op_refuse(call, "ordered",
                                       "Only a ranked list has a position and a length.\n"
                                       "Give " NAME_FIELD_AS("ordered", "yes") ".");
    }
    if (op_given(call, "position"))
        review->subject_position = given->subject_position;
    if (op_given(call, "length"))
        review->list_length = given->list_length;
    return true;
}

/* Lays what was given over the labels that the observation has. */
static bool change_labels(OpCall *call, const AmendInput *input, Review *review) {
    const Review *given = &input->labels;
    if (input->mentioned != MAYBE_UNKNOWN)
        review->mentioned = input->mentioned == MAYBE_YES;
    if (input->recommended != MAYBE_UNKNOWN)
        review->recommended = input->recommended == MAYBE_YES;
    if (given->cited != MAYBE_UNKNOWN)
        review->cited = given->cited;
    if (op_given(call, "tone") || !review->mentioned)
        review->tone = given->tone;
    review->tone_quote = given->tone_quote;
    if (given->identity_correct != MAYBE_UNKNOWN)
        review->identity_correct = given->identity_correct;
    if (op_given(call, "factChecks") || op_given(call, "claims"))
        review->fact_checks = given->fact_checks;
    if (!review->fact_checks.count && input->claims == CLAIMS_NONE)
        LIST_SET_EMPTY(call->arena, review->fact_checks);
    return change_ranking(call, given, review);
}

static bool read_places(OpCall *call, TextList typed, Relabelling *change) {
    FOR_EACH (text, typed) {
        const char *sign = strrchr(*text, '=');
        ListPlace *place = LIST_ADD(call->arena, change->places);
        if (!sign || !typed_count_parse(sign + 1, 0, INT32_MAX, &place->position))
            return op_refuse(call, "places",
                             "%s is not a brand's place in a list.\n"
                             "Give a whole number, as in kestwick=2, or 0 when it is not there.",
                             QUOTE(*text));
        place->subject_id = arena_strndup(call->arena, *text, (size_t)(sign - *text));
    }
    return true;
}

static bool run(OpCall *call, const void *given, void *result) {
    const AmendInput *input = given;
    Correction correction = {call->open_run, input->correction.reviewer, input->correction.reason,
                             call->arena};
    const char *id = observation_id(call, input);
    const ObservationEntry *attempt =
        id ? correction_find(&correction, id, input->correction.stamp) : NULL;
    const Observation *old =
        attempt ? open_run_read_observation(call->open_run, attempt, call->arena) : NULL;
    if (!old || !check_amendable(call, old, input->labels.subject_id))
        return false;
    Relabelling change = {tones_review_of(call->open_run, old, call->arena),
                          op_given(call, "ordered") || op_given(call, "length")};
    if (!change_labels(call, input, &change.review) || !read_places(call, input->places, &change) ||
        !relabel_inherit_length(call->open_run, old, &change.review, call->arena) ||
        !relabel_answer(&correction, old, &change))
        return false;
    bool relabels = correction.amendments.count > 0, retones = false;
    if (!tones_commit_amendment(&correction, old, &change.review, &retones))
        return false;
    *(AmendResult *)result = (AmendResult){old->id, relabels || retones, retones && !relabels};
    return true;
}

const Operation OPERATION_AMEND = {
    "amend",
    "Correct a reviewed label",
    "A label that is not given stays as it is. A ranking and its length change for every brand. "
    "The old record is kept, with who, when and why.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .run = run,
};
