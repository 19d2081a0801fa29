#include "base/text.h"
#include "ops/input.h"
#include "workflow/setup/question_drafts.h"

enum { CHOICES_MAX = 20 };

#define OPTIONAL(...) MEMBER(DraftRequest, __VA_ARGS__, .optional = true)
static const Member FIELDS[] = {
    MEMBER(DraftRequest, category, "category", &TEXT_SHAPE,
           "what the brand sells, in the singular, like invoicing tool"),
    OPTIONAL(brand, "brand", &TEXT_SHAPE, "the brand's name, for the questions about it"),
    OPTIONAL(audiences, "audience", &TEXTS_SHAPE, "who buys it, like freelancers"),
    OPTIONAL(countries, "country", &TEXTS_SHAPE, "where they are, like France or US"),
    OPTIONAL(language, "language", CHOICE_OF(DRAFT_LANGUAGES), "the language (default: en)"),
};
static const Shape INPUT = {OBJECT_OF(DraftRequest, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(QuestionList, questions, "questions", LIST_SHAPE_OF(&QUESTION_SHAPE), "the drafts"),
};
static const Shape RESULT = {OBJECT_OF(QuestionList, MEMBERS)};

/* Each value may hold several, with commas between. */
static TextList split_values(OpCall *call, const char *field, TextList values) {
    TextList all = {0};
    FOR_EACH (value, values)
        all = text_list_union(all, trait_split(*value, ",;\n", call->arena), call->arena);
    if (all.count > CHOICES_MAX)
        op_refuse(call, field, NAME_FIELD("%s") " has more than %d values.\nKeep the main ones.",
                  field, CHOICES_MAX);
    return all;
}

static bool run(OpCall *call, const void *input, void *result) {
    DraftRequest request = *(const DraftRequest *)input;
    if (text_is_blank(request.category))
        return op_refuse(call, "category",
                         NAME_FIELD("category") " is blank.\nSay what the brand sells.");
    request.category = question_normalize(request.category, call->arena);
    request.audiences = split_values(call, "audience", request.audiences);
    request.countries = split_values(call, "country", request.countries);
    if (problems_errors(call->problems))
        return false;
    *(QuestionList *)result = question_drafts_make(&request, call->arena);
    return true;
}

const Operation OPERATION_PANEL_DRAFT = {
    "panel.draft",
    "Draft questions from a category, audiences and countries",
    "They come from templates, and are a start to edit: buyers' own words are better.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .run = run,
};
