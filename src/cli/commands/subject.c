#include "ops/subject/subject.h"
#include "cli/operation.h"
#include "cli/output.h"
#include "render/run/run_views.h"

#define DETAIL_OPTIONS                                                                        \
    {"alias", "NAME", .field = "aliases"}, {"other-domain", "HOST", .field = "otherDomains"}, \
        {"not", "PHRASE", .field = "notPhrases"}, {"kind", "KIND"}, {                         \
        "client"                                                                              \
    }

static void say_subjects(Call *call, const void *value) {
    const SubjectsResult *result = value;
    g_autoptr(GString) out = g_string_new("");
    g_autoptr(Page) page = page_new(output_medium(), out);
    run_views_put_roster(page, &result->roster);
    say_if_sample(call);
    say_rendered(call, out);
    if (!result->roster.subjects.count)
        say(call,
            "No subject yet. Add the client first: geoloop subject add NAME --domain HOST%s\n",
            dir_flag(call));
}

static void say_added(Call *call, const void *value) {
    const SubjectsResult *result = value;
    say_subjects(call, result);
    if (result->other_cycles)
        say(call, "\nIt is tracked in %s of the client too.\n",
            COUNTED((size_t)result->other_cycles, "other cycle"));
    if (result->pending)
        say(call, "\nAwaiting review: %s. Next: geoloop review export%s\n",
            COUNTED((size_t)result->pending, "answer"), dir_flag(call));
}

const Command COMMAND_SUBJECT_ADD = {
    .operation = &OPERATION_SUBJECT_ADD,
    .example = "subject add 'Ledger Lark' --domain ledgerlark.example --alias LarkBooks",
    ONE_OPERAND("NAME", "name"),
    .options =
        OPTIONS({"domain", "HOST"}, DETAIL_OPTIONS, {"id", "ID"}, {"all-cycles"}, DIR_OPTION),
    .partial_refusal = "It was added to every cycle but those named above.",
    .say = say_added,
};

const Command COMMAND_SUBJECT_EDIT = {
    .operation = &OPERATION_SUBJECT_EDIT,
    .example = "subject edit ledger-lark --not 'ledger lark song'",
    ONE_OPERAND("ID", "id"),
    .options = OPTIONS({"name", "NAME"}, {"domain", "HOST"}, DETAIL_OPTIONS, {"remove", "TEXT"},
                       {"review-again"}, {"reviewer", "NAME"}, DIR_OPTION),
    .say = say_subjects,
};

const Command COMMAND_SUBJECT_REMOVE = {
    .operation = &OPERATION_SUBJECT_REMOVE,
    .example = "subject remove ledger-lark --reviewer 'Your Name'",
    ONE_OPERAND("ID", "id"),
    .options = OPTIONS({"reviewer", "NAME"}, DIR_OPTION),
    .say = say_subjects,
};

const Command COMMAND_SUBJECT_LIST = {
    .operation = &OPERATION_SUBJECT_LIST,
    .example = "subject list --dir runs/2026-09",
    .say = say_subjects,
};
