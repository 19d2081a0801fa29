#include "ops/explore/explore.h"

typedef struct {
    const char *topic;
    ShownRate mention;
    int64_t place;
    const char *rival;
    ShownRate rival_mention;
} ShownTopic;

typedef struct {
    Grounds grounds;
    LIST_OF(ShownTopic) topics;
} TopicsResult;

static const Member TOPIC_MEMBERS[] = {
    MEMBER(ShownTopic, topic, "topic", &TEXT_SHAPE, "its name"),
    MEMBER(ShownTopic, mention, "mention", &SHOWN_RATE_SHAPE, "of answers that name the client"),
    MEMBER(ShownTopic, place, "place", &COUNT_OR_NULL_SHAPE, "the client's, or null with no rival"),
    MEMBER(ShownTopic, rival, "bestRival", &TEXT_OR_NULL_SHAPE, "the most named other brand"),
    MEMBER(ShownTopic, rival_mention, "rivalMention", &SHOWN_RATE_SHAPE,
           "of answers that name that rival"),
};
static const Shape TOPIC = {OBJECT_OF(ShownTopic, TOPIC_MEMBERS)};

static const Member MEMBERS[] = {
    GROUNDS_MEMBER(TopicsResult),
    MEMBER(TopicsResult, topics, "topics", LIST_SHAPE_OF(&TOPIC), "those with an answer"),
};
static const Shape RESULT = {OBJECT_OF(TopicsResult, MEMBERS)};

static bool run(OpCall *call, const void *input, void *value) {
    TopicsResult *result = value;
    Explored explored;
    if (!explore_open(call, input, &explored, &result->grounds))
        return false;
    FOR_EACH (topic, explored.standing.overall.parts[BY_TOPIC]) {
        const Leaderboard *board = &topic->leaderboards[MAIN_MENTION];
        const RankedBrand *rival = leaderboard_rival(board);
        *LIST_ADD(call->arena, result->topics) = (ShownTopic){
            topic->name, shown_rate(topic->rates[MAIN_MENTION]),
            board->client ? board->client->place : 0, rival ? rival->subject->subject_name : NULL,
            shown_rate(rival ? rival->rate : (MeanRate){0})};
    }
    return true;
}

const Operation OPERATION_FIGURES_TOPICS = {
    "figures.topics",
    "Show who wins each topic",
    "It gives the client's mentions and place in each, beside its best rival.",
    EXPLORE_OPERATION(&EXPLORE_INPUT_SHAPE, &RESULT),
    .run = run,
};
