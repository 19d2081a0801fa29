#include "ops/claim/claim.h"

typedef struct {
    const char *id;
} ShowInput;

static const Member FIELDS[] = {CLAIM_ID_FIELD(ShowInput)};
static const Shape INPUT = {OBJECT_OF(ShowInput, FIELDS)};

static const Member STEP_MEMBERS[] = {
    MEMBER(ClaimStep, cycle, "cycle", &TEXT_SHAPE, "the cycle's name"),
    MEMBER(ClaimStep, carrying, "carrying", &TALLY_SHAPE, "its answers that carry the claim"),
    MEMBER(ClaimStep, answers, "answers", &TALLY_SHAPE, "all its answers"),
};
static const Shape STEP = {OBJECT_OF(ClaimStep, STEP_MEMBERS)};

static const Member ANSWER_MEMBERS[] = {
    MEMBER(ClaimingAnswer, cycle, "cycle", &TEXT_SHAPE, "the cycle's name"),
    MEMBER(ClaimingAnswer, id, "id", &TEXT_SHAPE, "the id of a capture or of an observation"),
    MEMBER(ClaimingAnswer, words, "claim", &TEXT_SHAPE, "the claim, in the answer's own words"),
};
static const Shape ANSWER = {OBJECT_OF(ClaimingAnswer, ANSWER_MEMBERS)};

static const Member MEMBERS[] = {
    MEMBER(ClaimShowResult, claim, "claim", &LISTED_CLAIM_SHAPE, "the claim"),
    MEMBER(ClaimShowResult, course.steps, "cycles", LIST_SHAPE_OF(&STEP), "oldest first"),
    MEMBER(ClaimShowResult, wordings, "wordings", &COUNTED_TEXTS_SHAPE, "the ways it is said"),
    MEMBER(ClaimShowResult, prompt_ids, "promptIds", &TEXTS_SHAPE,
           "its questions that this cycle asks, for an action"),
    MEMBER(ClaimShowResult, answers, "answers", LIST_SHAPE_OF(&ANSWER),
           "the answers that carry it"),
    CLAIM_GROUNDS_MEMBER(ClaimShowResult),
};
static const Shape RESULT = {OBJECT_OF(ClaimShowResult, MEMBERS)};

static bool run(OpCall *call, const void *given, void *value) {
    const ShowInput *input = given;
    ClaimShowResult *result = value;
    const ClaimGroups *groups = claim_op_groups(call, claim_op_history(call));
    const ClaimGroup *group = groups ? claim_groups_find(groups, input->id, call->problems) : NULL;
    if (!group)
        return false;
    *result = (ClaimShowResult){
        claim_op_describe(groups, group, call->arena), claim_course_of(groups, group, call->arena),
        claim_group_count(group, FACET_WORDINGS, call->arena),
        claim_questions(group, call->panel, call->arena), .grounds = claim_op_grounds(groups)};
    FOR_EACH (sighting, group->sightings)
        *LIST_ADD(call->arena, result->answers) = (ClaimingAnswer){
            sighting->cycle->cycle->name, sighting->answer->id, sighting->claim->words};
    return true;
}

const Operation OPERATION_CLAIM_SHOW = {
    "claim.show",        "Show one claim, cycle by cycle",
    .input = &INPUT,     .result = &RESULT,
    .role = ROLE_VIEWER, .needs = NEEDS_RUN,
    .is_long = true,     .run = run,
};
