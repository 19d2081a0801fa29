#include "cli/output.h"
#include "ops/review/review.h"

static void say_amended(Call *call, const void *value) {
    const AmendResult *result = value;
    say_if_sample(call);
    say(call,
        result->is_only_tone ? "Amended the tone of %s. Any earlier one is kept in " RUN_TONES ".\n"
        : result->amended    ? "Amended %s. The old record is kept in " RUN_AMENDMENTS ".\n"
                             : "%s already has these labels, so nothing was written.\n",
        result->id);
}

static void say_voided(Call *call, const void *value) {
    const VoidResult *result = value;
    say_if_sample(call);
    say(call, "Retracted %s%s. What was there is kept in " RUN_AMENDMENTS ".\n",
        result->capture_id ? arena_printf(call->arena, "the capture %s and ", result->capture_id)
                           : "",
        COUNTED((size_t)result->observations, "observation"));
}

const Command COMMAND_AMEND = {
    .operation = &OPERATION_AMEND,
    .details = "ID is an observation's, or a capture's with --subject. The old record is kept, "
               "with who, when and why.",
    .example =
        "amend c-4f7k2m9xqb3d --recommended no --reviewer 'Your Name' --reason 'It is a warning'",
    ONE_OPERAND("ID", "id"),
    .options = OPTIONS({"reviewer", "NAME"}, {"reason"}, {"subject", "ID"}, {"mentioned"},
                       {"recommended"}, {"cited"}, {"tone", "TONE"}, {"extract", "WORDS"},
                       {"identity"}, {"ordered", "CHOICE"}, {"position"}, {"length"},
                       {"place-of", "ID=N", .field = "places"}, {"stamp", "DIGEST"}, DIR_OPTION),
    .say = say_amended,
};

const Command COMMAND_VOID = {
    .operation = &OPERATION_VOID,
    .example =
        "void c-4f7k2m9xqb3d --reviewer 'Your Name' --reason 'Filed under the wrong question'",
    ONE_OPERAND("ID", "id"),
    .options = OPTIONS({"reviewer", "NAME"}, {"reason"}, {"stamp", "DIGEST"}, DIR_OPTION),
    .say = say_voided,
};
