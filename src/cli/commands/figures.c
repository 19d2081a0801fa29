/* The figures and answers that an assistant also asks for. Their fields have the pages' words, and
 * their flags those of the other commands. */
#include "cli/command.h"

#define SCOPE_OPTIONS                                                                  \
    {"surface", "SURFACE", "only this surface", .field = "engine"}, {"topic", "NAME"}, \
        {"tag", "NAME"},                                                               \
        {"market", "CODE", "only the questions for this market", .field = "country"},  \
        {"language", "CODE"}, {"basis"}, DIR_OPTION
#define SCOPE_EARLIER        \
    {"engine", "surface"}, { \
        "country", "market"  \
    }
#define SCOPED .options = OPTIONS(SCOPE_OPTIONS), .earlier = EARLIER(SCOPE_EARLIER)

const Command COMMAND_FIGURES_STANDING = {
    .operation = &OPERATION_FIGURES_STANDING,
    .example = "figures standing --surface perplexity",
    SCOPED,
};

const Command COMMAND_FIGURES_CHANGES = {
    .operation = &OPERATION_FIGURES_CHANGES,
    .example = "figures changes --since march",
    .options = OPTIONS({"since", "CYCLE"}, SCOPE_OPTIONS),
    .earlier = EARLIER(SCOPE_EARLIER),
};

const Command COMMAND_FIGURES_BRANDS = {
    .operation = &OPERATION_FIGURES_BRANDS,
    .example = "figures brands --topic Agencies",
    SCOPED,
};

const Command COMMAND_FIGURES_TOPICS = {.operation = &OPERATION_FIGURES_TOPICS, SCOPED};
const Command COMMAND_FIGURES_QUESTIONS = {.operation = &OPERATION_FIGURES_QUESTIONS, SCOPED};
const Command COMMAND_FIGURES_TONE = {.operation = &OPERATION_FIGURES_TONE, SCOPED};

const Command COMMAND_FIGURES_SOURCES = {
    .operation = &OPERATION_FIGURES_SOURCES,
    .example = "figures sources --gaps",
    .options = OPTIONS({"by", "UNIT"}, {"gaps"}, SCOPE_OPTIONS),
    .earlier = EARLIER(SCOPE_EARLIER),
};

const Command COMMAND_ANSWER_LIST = {
    .operation = &OPERATION_ANSWER_LIST,
    .example = "answer list --label not_mentioned --surface gemini",
    .options = OPTIONS({"prompt", "ID", .field = "question"}, {"label", "LABEL"},
                       {"subject", "ID", .field = "brand"}, {"search", "WORDS"}, {"site", "HOST"},
                       {"among"}, {"page"}, {"page-size"}, SCOPE_OPTIONS),
    .earlier = EARLIER({"question", "prompt"}, {"brand", "subject"}, SCOPE_EARLIER),
};

const Command COMMAND_ANSWER_SHOW = {
    .operation = &OPERATION_ANSWER_SHOW,
    .example = "answer show c-4f7k2m9xqb3d",
    ONE_OPERAND("ID", "id"),
    .options = OPTIONS({"offset"}, {"basis"}, DIR_OPTION),
    .earlier = EARLIER({"id"}),
};
