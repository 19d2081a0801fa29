#include "ops/claim/claim.h"

typedef struct {
    const char *url;
    const char *reviewer;
} LapseInput;

static const Member FIELDS[] = {
    MEMBER(LapseInput, url, "reference", &FILLED_TEXT_SHAPE,
           "the address of the reference that has changed", .label = "Reference address"),
    CLAIM_REVIEWER_FIELD(LapseInput),
};
static const Shape INPUT = {OBJECT_OF(LapseInput, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(ClaimCheckResult, lapsed, "lapsed", &TALLY_SHAPE, "the verdicts that rested on it"),
};
static const Shape RESULT = {OBJECT_OF(ClaimCheckResult, MEMBERS)};

static bool run(OpCall *call, const void *given, void *value) {
    const LapseInput *input = given;
    const History *history = claim_op_history(call);
    g_autoptr(Roster) roster = history ? run_read_roster(call->run, call->problems) : NULL;
    return roster && claim_checks_replace_reference(
                         history, roster_client_id(roster), input->url, input->reviewer,
                         &((ClaimCheckResult *)value)->lapsed, call->job);
}

const Operation OPERATION_CLAIM_LAPSE = {
    "claim.lapse",
    "Say that a reference has changed",
    "The verdicts that rest on it lapse, and are no longer filled in. Answers that were reviewed "
    "with them keep their fact checks.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_RUN,
    .writes = true,
    .run = run,
};
