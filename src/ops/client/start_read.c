#include "ops/client/starting.h"
#include "ops/input.h"

typedef struct {
    InputFile questions;
    InputFile file;
    const char *rivals;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, questions, "questions", &FILE_SHAPE, "questions, one a line", .optional = true),
    MEMBER(Input, file, "file", &FILE_SHAPE, "a file of questions: text, CSV or xlsx",
           .optional = true),
    MEMBER(Input, rivals, "rivals", &TEXT_SHAPE, "a name and a site on each line",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(StartLists, list.questions, "questions", LIST_SHAPE_OF(&QUESTION_SHAPE),
           "each with what its list says of it"),
    MEMBER(StartLists, rivals, "rivals", LIST_SHAPE_OF(&LISTED_RIVAL_SHAPE), "as they were read"),
};
static const Shape RESULT = {OBJECT_OF(StartLists, MEMBERS)};

static void add_questions(OpCall *call, const InputFile *given, const char *field,
                          QuestionList *all) {
    const InputFile *file =
        input_file_is_given(*given) ? op_read_file(call, given, JSON_BYTES_MAX) : NULL;
    if (!file)
        return;
    Check check = {
        call->problems, {file->name ? file->name : START_QUESTIONS, .field = field}, call->arena};
    const QuestionList *list = question_list_read(file->bytes, file->length, &check);
    if (!list)
        return;
    if (list->legacy)
        check_report(&check, RULE_LIKELY_SLIP, NULL,
                     "The file is not UTF-8, and was read as Windows-1252.\nCheck the accents.");
    FOR_EACH (question, list->questions)
        *LIST_ADD(call->arena, all->questions) = *question;
}

static bool run(OpCall *call, const void *given, void *value) {
    const Input *input = given;
    StartLists *result = value;
    result->rivals = rival_list_read(
        input->rivals, &(Check){call->problems, {START_RIVALS, .field = "rivals"}, call->arena});
    add_questions(call, &input->questions, "questions", &result->list);
    add_questions(call, &input->file, "file", &result->list);
    return true;
}

const Operation OPERATION_START_READ = {
    "start.read",
    "Read a new client's questions and rivals",
    "It says what it understood, and makes nothing.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .is_for_pages = true,
    .run = run,
};
