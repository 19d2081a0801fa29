#include "ops/claim/claim.h"

typedef struct {
    const char *id;
    const char *reviewer;
    FactDraft draft;
    InputFile copy;
} CheckInput;

static const Member FIELDS[] = {
    CLAIM_ID_FIELD(CheckInput),
    MEMBER(CheckInput, draft.category, "category", CHOICE_OF(FACT_CATEGORY_NAMES),
           "what the claim is about"),
    MEMBER(CheckInput, draft.verdict, "verdict", CHOICE_OF(VERDICT_NAMES),
           "what the reference shows of the claim"),
    MEMBER(CheckInput, draft.references, "references", &FILLED_TEXT_SHAPE,
           "the address of each page that you read", .label = "Reference address",
           .record_member = "referenceUrls"),
    MEMBER(CheckInput, draft.version, "version", &FILLED_TEXT_SHAPE,
           "the reference's date or version, or the day you read it",
           .label = "Its date or version", .record_member = "referenceVersion"),
    MEMBER(CheckInput, copy, "copy", &FILE_SHAPE, "a screenshot, a PDF or a saved copy of it",
           .optional = true, .label = "Saved copy"),
    MEMBER(CheckInput, draft.note, "note", &TEXT_SHAPE,
           "the currency, billing period and tier, or why it is unverifiable", .optional = true),
    CLAIM_REVIEWER_FIELD(CheckInput),
};
static const Shape INPUT = {OBJECT_OF(CheckInput, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(ClaimCheckResult, fact, "factCheck", &FACT_CHECK_SHAPE, "the check"),
    MEMBER(ClaimCheckResult, answers, "answers", &TALLY_SHAPE, "the answers that carry the claim"),
    MEMBER(ClaimCheckResult, lapsed, "lapsed", &TALLY_SHAPE,
           "the verdicts that rested on an earlier version of the reference"),
};
static const Shape RESULT = {OBJECT_OF(ClaimCheckResult, MEMBERS)};

static bool read_copy(OpCall *call, const InputFile *given, FactDraft *draft) {
    const InputFile *copy =
        input_file_is_given(*given) ? op_read_file(call, given, CHECK_COPY_BYTES_MAX) : given;
    if (!copy)
        return false;
    draft->copy = copy->bytes;
    draft->copy_length = copy->length;
    draft->copy_name = copy->name;
    return true;
}

static bool run(OpCall *call, const void *given, void *value) {
    const CheckInput *input = given;
    ClaimCheckResult *result = value;
    const History *history = claim_op_history(call);
    const ClaimGroups *groups = claim_op_groups(call, history);
    const ClaimGroup *group = groups ? claim_groups_find(groups, input->id, call->problems) : NULL;
    if (!group)
        return false;
    ClaimVerdict verdict = {input->draft, group->language, input->reviewer};
    verdict.draft.words = group->words;
    verdict.draft.subject_id = groups->subject_id;
    const FactCheck *fact =
        read_copy(call, &input->copy, &verdict.draft)
            ? claim_checks_add(history, &verdict, &result->lapsed, call->arena, call->job)
            : NULL;
    if (!fact)
        return false;
    result->fact = *fact;
    result->answers = (int64_t)group->sightings.count;
    return true;
}

const Operation OPERATION_CLAIM_CHECK = {
    "claim.check",
    "Check a claim once, against a dated reference",
    "The verdict is filled in wherever the claim recurs in Review. A reference that was saved "
    "under the same version needs no second copy. Another version of it ends the verdicts that "
    "rest on the earlier one.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_RUN,
    .writes = true,
    .run = run,
};
