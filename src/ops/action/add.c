#include "model/typed_address.h"
#include "ops/action/action.h"

static const Member FIELDS[] = {
    MEMBER(ActionStep, prompt_ids, "prompts", &TEXTS_SHAPE, "a question that the change is for",
           .label = "Questions", .record_member = "promptIds"),
    MEMBER(ActionStep, url, "url", &TYPED_ADDRESS_SHAPE, "the page to change",
           .label = "The page to change"),
    MEMBER(ActionStep, change, "change", &TEXT_SHAPE, "the change, in a sentence",
           .label = "The change", .record_member = "proposedChange"),
    MEMBER(ActionStep, subject_id, "subject", &TEXT_SHAPE,
           "whose site it is (default: the client's)", .optional = true,
           .record_member = "subjectId"),
    MEMBER(ActionStep, observation_ids, "before", &TEXTS_SHAPE,
           "an observation for a baseline of your own choice", .optional = true,
           .label = "Baseline", .record_member = "beforeObservationIds"),
    MEMBER(ActionStep, id, "id", &TEXT_SHAPE, "the action's id (default: a1, a2…)",
           .optional = true),
    ACTION_TIME_FIELD("it was planned", "Planned", "createdAt"),
    ACTION_JOURNALS_FIELD(ActionStep),
    ACTION_KEEP_PAGE_FIELD,
    MEMBER(ActionStep, is_dry_run, "dryRun", &BOOL_SHAPE,
           "say what its baseline would be, and save nothing", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(ActionStep, FIELDS)};

static bool run(OpCall *call, const void *input, void *result) {
    return action_step_run(call, ACTION_PLANNED, input, result);
}

const Operation OPERATION_ACTION_ADD = {
    "action.add",
    "Plan a change to the site, on a measured baseline",
    "The baseline is every valid observation of the subject on those questions so far, and cannot "
    "be changed later. It is said to be old past 14 days, and small under 10 answers. An edit with "
    "no baseline is not an action.",
    .input = &INPUT,
    .result = &CHANGED_ACTION_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .run = run,
};
