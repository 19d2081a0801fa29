#include "workflow/review/fact_check.h"

#include "base/text.h"
#include "ops/review/review.h"

typedef struct {
    const char *id;
    FactDraft draft;
    InputFile copy;
} FactInput;

static const Member FIELDS[] = {
    MEMBER(FactInput, id, "id", &TEXT_SHAPE, "the id of a capture or of an observation"),
    MEMBER(FactInput, draft.words, "claim", &TEXT_SHAPE, "the claim, in the answer's own words"),
    MEMBER(FactInput, draft.subject_id, "about", &TEXT_SHAPE,
           "the id of the brand that it is about", .optional = true),
    MEMBER(FactInput, draft.category, "category", CHOICE_OF(FACT_CATEGORY_NAMES),
           "what the claim is about"),
    MEMBER(FactInput, draft.verdict, "verdict", CHOICE_OF(VERDICT_NAMES),
           "what the reference shows of the claim"),
    MEMBER(FactInput, draft.references, "references", &TEXT_SHAPE,
           "the address of each page that you read", .label = "Reference address"),
    MEMBER(FactInput, draft.version, "version", &TEXT_SHAPE,
           "the reference's date or version, or the day you read it",
           .label = "Its date or version"),
    MEMBER(FactInput, copy, "copy", &FILE_SHAPE, "a screenshot, a PDF or a saved copy of it",
           .optional = true, .label = "Saved copy"),
    MEMBER(FactInput, draft.note, "note", &TEXT_SHAPE,
           "the currency, billing period and tier, or why it is unverifiable", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(FactInput, FIELDS)};

/* NULL after a problem. */
static const Capture *read_answer(OpCall *call, const char *id) {
    const OpenRun *open_run = call->open_run;
    const CaptureEntry *entry = captures_find(open_run->captures, id);
    const ObservationEntry *attempt = observation_set_find(open_run->attempts, id);
    if (!entry && !attempt) {
        problems_add(call->problems, RULE_RECORD_UNKNOWN, AT_FIELD("id"),
                     "The run no longer has this answer.\nLoad the page again.");
        return NULL;
    }
    const Observation *record =
        attempt ? open_run_read_observation(open_run, attempt, call->arena) : NULL;
    return record  ? review_capture_of(record, call->arena)
           : entry ? open_run_read_capture(open_run, entry, call->arena)
                   : NULL;
}

static bool run(OpCall *call, const void *given, void *result) {
    const FactInput *input = given;
    const Capture *answer = read_answer(call, input->id);
    FactDraft draft = input->draft;
    draft.copy = input->copy.bytes;
    draft.copy_length = input->copy.length;
    draft.copy_name = input->copy.name;
    const FactCheck *fact =
        answer ? fact_check_make(call->open_run, answer, &draft, call->arena) : NULL;
    if (fact)
        *(FactCheck *)result = *fact;
    return fact != NULL;
}

const Operation OPERATION_FACT_CHECK = {
    "fact.check",
    "Check one claim of an answer",
    "Its evidence is stored at once. The check counts once a review carries it.",
    .input = &INPUT,
    .result = &FACT_CHECK_SHAPE,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .is_for_pages = true,
    .run = run,
};
