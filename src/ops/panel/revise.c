#include "ops/input.h"
#include "ops/table.h"
#include "workflow/setup/revision.h"

typedef struct {
    Revision revision; /* first, so that its own fields apply */
    InputFile questions;
    QuestionList table;
} Input;

#define BASED_ON_FIELD                                 \
    MEMBER(Revision, based_on, "basedOn", &TEXT_SHAPE, \
           "the digest of the panel that you saw; another is refused", .optional = true)

static const Member FIELDS[] = {
    MEMBER(Input, questions, "questions", &FILE_SHAPE, "the whole list of questions",
           .optional = true),
    MEMBER(Input, table.questions, "table", LIST_SHAPE_OF(&QUESTION_SHAPE),
           "or the questions, each with what is said of it", .optional = true),
    MEMBER(Revision, domain, "domain", &TEXT_SHAPE, "the brand's main site, if that changes too",
           .optional = true, .label = "Site"),
    MEMBER(Revision, only_own, "thisCycle", &BOOL_SHAPE,
           "refuse unless this cycle's own questions can still change", .optional = true),
    BASED_ON_FIELD,
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};
static const Member WITHDRAW_FIELDS[] = {BASED_ON_FIELD};
static const Shape WITHDRAW_INPUT = {OBJECT_OF(Revision, WITHDRAW_FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(Revised, version, "version", &TEXT_SHAPE, "the panel's version"),
    MEMBER(Revised, sha256, "sha256", &TEXT_SHAPE, "its digest", .label = "SHA-256"),
    MEMBER(Revised, questions, "questions", &TALLY_SHAPE, "its number of questions"),
    MEMBER(Revised, changed, "changed", &BOOL_SHAPE, "false when it was so already"),
    MEMBER(Revised, waits, "waits", &BOOL_SHAPE, "true when it waits for the next cycle"),
};
static const Shape RESULT = {OBJECT_OF(Revised, MEMBERS)};

static bool read_questions(OpCall *call, const Input *input, QuestionList *table,
                           Revision *revision) {
    Check check = {call->problems, IN_FILE(QUESTION_TABLE), call->arena};
    if (input_file_is_given(input->questions)) {
        const InputFile *file = op_read_file(call, &input->questions, JSON_BYTES_MAX);
        if (!file)
            return false;
        check.place.file = file->name;
        revision->list = question_list_read(file->bytes, file->length, &check);
    } else if (!table->questions.count) {
        op_refuse(call, "questions", "There is no question to ask.\nGive at least one.");
    } else if (question_list_tidy(table, &check)) {
        revision->list = table;
    }
    revision->file = check.place.file;
    return revision->list != NULL;
}

static bool revise(OpCall *call, const void *value, void *result) {
    const Input *input = value;
    Revision revision = input->revision;
    QuestionList table = input->table;
    return read_questions(call, input, &table, &revision) &&
           revision_save(call->open_run, &revision, result, call->arena);
}

static bool withdraw(OpCall *call, const void *input, void *result) {
    return revision_withdraw(call->open_run, ((const Revision *)input)->based_on, result,
                             call->arena);
}

const Operation OPERATION_PANEL_REVISE = {
    "panel.revise",
    "Revise a cycle's questions",
    "Before the cycle's first attempt, its own questions change. After it, the revision waits as "
    "the panel's next version, and the next cycle asks it.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .run = revise,
};

const Operation OPERATION_PANEL_WITHDRAW = {
    "panel.withdraw",
    "Withdraw the questions that wait for the next cycle",
    "The next cycle then asks what this one asks.",
    .input = &WITHDRAW_INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .run = withdraw,
};
