#include "workflow/action/amend.h"
#include "base/text.h"
#include "model/typed_address.h"
#include "ops/action/action.h"

#define OPTIONAL_FIELD(...) MEMBER(ActionAmendment, __VA_ARGS__, .optional = true)
static const Member FIELDS[] = {
    ACTION_ID_FIELD(ActionAmendment),
    OPTIONAL_FIELD(url, "url", &TYPED_ADDRESS_SHAPE, "the page to change", .label = "Page address"),
    OPTIONAL_FIELD(change, "change", &TEXT_SHAPE, "the change, in a sentence",
                   .label = "Description", .record_member = "proposedChange"),
    OPTIONAL_FIELD(planned_at, "plannedAt", &TIME_SHAPE,
                   "when it was planned, like 2026-09-10T10:00:00Z", .label = "Date planned",
                   .record_member = "createdAt"),
    OPTIONAL_FIELD(live_since, "liveSince", &TIME_SHAPE, "when it went live",
                   .label = "Date it went live", .record_member = "implementedAt"),
    OPTIONAL_FIELD(patch_refs, "patches", &TEXTS_SHAPE,
                   "each commit, ticket or saved copy that it is to have", .label = "References",
                   .record_member = "patchRefs"),
    OPTIONAL_FIELD(decided_at, "decidedAt", &TIME_SHAPE, "when it was decided",
                   .label = "Date decided"),
    OPTIONAL_FIELD(note, "note", &TEXT_SHAPE, "the reason for the decision", .label = "Note"),
    MEMBER(ActionAmendment, by, "reviewer", &TEXT_SHAPE, "who makes the correction",
           .label = "Your name"),
    MEMBER(ActionAmendment, reason, "reason", &TEXT_SHAPE, "why it is made",
           .label = "Reason for the correction"),
    ACTION_JOURNALS_FIELD(ActionAmendment),
};
static const Shape INPUT = {OBJECT_OF(ActionAmendment, FIELDS)};

static bool run(OpCall *call, const void *input, void *result) {
    const ActionAmendment *amendment = input;
    const char *blank = text_is_blank(amendment->by)       ? "reviewer"
                        : text_is_blank(amendment->reason) ? "reason"
                                                           : NULL;
    if (blank)
        return op_refuse(call, blank,
                         NAME_FIELD("%s") " is blank.\nA correction says who made it, and why.",
                         blank);
    return action_amend(call->run, amendment, result, call->arena, call->job);
}

const Operation OPERATION_ACTION_AMEND = {
    "action.amend",
    "Correct an action",
    "It corrects the page, the text, a date, the references or the note in every cycle, and keeps "
    "what stood before, with who, when and why. Retests from before the change went live are taken "
    "off.",
    .input = &INPUT,
    .result = &CHANGED_ACTION_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_RUN,
    .writes = true,
    .run = run,
};
