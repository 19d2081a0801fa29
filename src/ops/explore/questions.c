#include "measure/question_list.h"
#include "ops/explore/explore.h"

typedef struct {
    const char *id, *text, *topic;
    int64_t count, of;
    const char *leader;
} ShownQuestion;

typedef struct {
    Grounds grounds;
    LIST_OF(ShownQuestion) questions;
} QuestionsResult;

static const Member QUESTION_MEMBERS[] = {
    MEMBER(ShownQuestion, id, "id", &TEXT_SHAPE, "the id to call it by"),
    MEMBER(ShownQuestion, text, "question", &TEXT_SHAPE, "its words"),
    MEMBER(ShownQuestion, topic, "topic", &TEXT_SHAPE, "its topic"),
    MEMBER(ShownQuestion, count, "count", &TALLY_SHAPE, "the answers that name the client"),
    MEMBER(ShownQuestion, of, "outOf", &TALLY_SHAPE, "all its answers; 0 is not measured"),
    MEMBER(ShownQuestion, leader, "mostNamed", &TEXT_OR_NULL_SHAPE,
           "the brand that they name most, or null"),
};
static const Shape QUESTION = {OBJECT_OF(ShownQuestion, QUESTION_MEMBERS)};

static const Member MEMBERS[] = {
    GROUNDS_MEMBER(QuestionsResult),
    MEMBER(QuestionsResult, questions, "questions", LIST_SHAPE_OF(&QUESTION),
           "by topic, and the weakest first"),
};
static const Shape RESULT = {OBJECT_OF(QuestionsResult, MEMBERS)};

static ShownQuestion describe(const QuestionDetail *question) {
    const BrandMentions *first = question->brands.count ? question->brands.items : NULL;
    return (ShownQuestion){question->prompt->id,
                           question->prompt->text,
                           question->prompt->cohort,
                           question->mentions.count,
                           question->mentions.of,
                           first && first->mentions.count ? first->subject->subject_name : NULL};
}

static bool run(OpCall *call, const void *input, void *value) {
    QuestionsResult *result = value;
    Explored explored;
    if (!explore_open(call, input, &explored, &result->grounds))
        return false;
    QuestionList list = question_list_of(explored.results, explored.scope, call->arena);
    FOR_EACH (topic, list.topics)
        FOR_EACH (question, topic->questions)
            *LIST_ADD(call->arena, result->questions) = describe(question);
    return true;
}

const Operation OPERATION_FIGURES_QUESTIONS = {
    "figures.questions",
    "Show how the client fares on each question",
    "The counts pool the engines, so they are a list of work and not a rate.",
    EXPLORE_OPERATION(&EXPLORE_INPUT_SHAPE, &RESULT),
    .run = run,
};
