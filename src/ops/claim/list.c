#include "ops/claim/claim.h"

typedef struct {
    ClaimState state;
    const char *search;
    int64_t limit;
} ListInput;

static const Member FIELDS[] = {
    MEMBER(ListInput, state, "state", CHOICE_OF(CLAIM_STATE_NAMES), "only the claims in this state",
           .optional = true),
    MEMBER(ListInput, search, "search", &TEXT_SHAPE, "only the claims with these words",
           .optional = true),
    MEMBER(ListInput, limit, "limit", COUNT_FROM(1, 5000), "the most claims to give (default: 50)",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(ListInput, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(ClaimListResult, claims, "claims", LIST_SHAPE_OF(&LISTED_CLAIM_SHAPE),
           "the wrong ones first, and then the most frequent"),
    MEMBER(ClaimListResult, total, "total", &TALLY_SHAPE, "how many there are, without the limit"),
    CLAIM_GROUNDS_MEMBER(ClaimListResult),
};
static const Shape RESULT = {OBJECT_OF(ClaimListResult, MEMBERS)};

static bool run(OpCall *call, const void *given, void *value) {
    const ListInput *input = given;
    ClaimListResult *result = value;
    const ClaimGroups *groups = claim_op_groups(call, claim_op_history(call));
    if (!groups)
        return false;
    ClaimGroupList chosen = claim_groups_select(
        groups, op_given(call, "state") ? input->state : CLAIM_STATES, input->search);
    result->grounds = claim_op_grounds(groups);
    result->total = (int64_t)chosen.count;
    chosen.count = MIN(chosen.count, (size_t)input->limit);
    LIST_SET_EMPTY(call->arena, result->claims);
    FOR_EACH (group, chosen)
        *LIST_ADD(call->arena, result->claims) = claim_op_describe(groups, *group, call->arena);
    return true;
}

const Operation OPERATION_CLAIM_LIST = {
    "claim.list",
    "List what the answers claim about the client",
    "Claims that say the same are one, over this cycle and the earlier ones. Other amounts or a "
    "negation make another claim.",
    .input = &INPUT,
    .defaults = &(const ListInput){.limit = 50},
    .result = &RESULT,
    .role = ROLE_VIEWER,
    .needs = NEEDS_RUN,
    .is_long = true,
    .run = run,
};
