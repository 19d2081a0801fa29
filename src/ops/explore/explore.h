/* What the operations that give a few figures or answers share. They only hand on what measure/
 * works out for the workbench's pages. */
#pragma once

#include "measure/standing.h"
#include "ops/bases.h"
#include "ops/input.h"
#include "ops/table.h"
#include "workflow/answers/filter.h"

/* The answers that a figure counts. */
typedef enum {
    AMONG_OVERALL, /* those of the engines that are counted */
    AMONG_RANKING, /* of those, the ones that every ranked brand is labelled on */
    AMONG_ALL,
} Among;

/* Each operation has fields for the part of it that it uses. */
typedef struct {
    Scope scope;
    Basis basis;
    Among among;
    SourceKind source_kind;
    bool lists_gaps;
    const char *id;
    const char *question, *brand, *label, *search, *site;
    int64_t page, page_size, offset;
} ExploreInput;

#define EXPLORE_FIELD(...) MEMBER(ExploreInput, __VA_ARGS__, .optional = true)
#define EXPLORE_BASIS_FIELD                               \
    EXPLORE_FIELD(basis, "basis", CHOICE_OF(LABEL_BASES), \
                  "the labels to go by (default: the best that count every answer)")
#define EXPLORE_SCOPE_FIELDS                                                                  \
    EXPLORE_FIELD(scope.surface, "engine", &TEXT_SHAPE, "only this engine"),                  \
        EXPLORE_FIELD(scope.topic, "topic", &TEXT_SHAPE, "only the questions of this topic"), \
        EXPLORE_FIELD(scope.tag, "tag", &TEXT_SHAPE, "only the questions with this tag"),     \
        EXPLORE_FIELD(scope.country, "country", &TEXT_SHAPE,                                  \
                      "only the questions for this country"),                                 \
        EXPLORE_FIELD(scope.language, "language", &TEXT_SHAPE,                                \
                      "only the questions in this language"),                                 \
        EXPLORE_BASIS_FIELD
/* Just those fields. */
extern const Shape EXPLORE_INPUT_SHAPE;

/* What some figures rest on. */
typedef struct {
    const char *brand;
    const char *cycle;
    Basis basis;
    int64_t pending;
    Moment first, last;
    const char *explanation; /* no member of its shape */
} Grounds;
extern const Shape GROUNDS_SHAPE;
#define EXPLANATION_MEMBER(Struct, field)                     \
    MEMBER(Struct, field, "explanation", &TEXT_OR_NULL_SHAPE, \
           "why other figures of the same cycle differ, and how to get those")
#define GROUNDS_MEMBER(Struct)                                                    \
    MEMBER(Struct, grounds, "about", &GROUNDS_SHAPE, "what the figures rest on"), \
        EXPLANATION_MEMBER(Struct, grounds.explanation)

typedef struct {
    double rate, low, high;
    int64_t questions, count, of;
} ShownRate;
extern const Shape SHOWN_RATE_SHAPE;
ShownRate shown_rate(MeanRate rate);

typedef struct {
    ShownRate of[MAIN_METRIC_COUNT];
} ShownRates;
ShownRates shown_rates(const MeanRate rates[MAIN_METRIC_COUNT]);

/* One member for each main metric, in a struct whose `field` is indexed by them. */
#define MAIN_METRIC_MEMBERS(Struct, field, shape)                                            \
    MEMBER(Struct, field[MAIN_MENTION], "mention", shape, "of answers that name the brand"), \
        MEMBER(Struct, field[MAIN_RECOMMENDATION], "recommendation", shape,                  \
               "of answers to buying questions that recommend it"),                          \
        MEMBER(Struct, field[MAIN_CITATION], "citation", shape, "of answers that cite its site")

/* The client within the scope that was asked for. */
typedef struct {
    const Results *results;
    Scope scope;
    Standing standing;
} Explored;

Basis explore_basis(const OpCall *call, const ExploreInput *input);
/* The filter's value that `typed` spells, whatever its case. NULL for NULL, and after a problem. */
const char *explore_choose(OpCall *call, const char *field, Filter filter, const char *typed);
/* Refuses a value that the run does not have, and lists those that it has. */
bool explore_scope(OpCall *call, Scope *scope);
/* Adds sentences to an explanation, which may be NULL so far. */
void explore_explain(OpCall *call, const char **explanation, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* "a, b, c", in the call's arena. */
const char *explore_join(OpCall *call, TextList names);
/* Builds the report of the call's run, which the call owns. False after a problem. */
bool explore_open(OpCall *call, const ExploreInput *input, Explored *explored, Grounds *grounds);

#define EXPLORE_OPERATION(input_shape, result_shape)                                        \
    .input = (input_shape), .result = (result_shape), .role = ROLE_VIEWER, .is_long = true, \
    .needs = NEEDS_JOURNALS
