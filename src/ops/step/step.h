/* What the operations on next steps share, and their results. */
#pragma once

#include "ops/input.h"
#include "ops/table.h"
#include "workflow/report/build.h"
#include "workflow/steps/decisions.h"

/* Each operation has fields for the part of it that it uses. */
typedef struct {
    const char *id;
    Basis basis;
    int64_t limit;
    bool lists_dismissed;
    const char *note;
    const char *reviewer;
    const char *url;
    const char *change;
    bool is_strict;
    bool keeps_page;
} StepInput;

#define STEP_FIELD(...) MEMBER(StepInput, __VA_ARGS__, .optional = true)
#define STEP_ID_FIELD \
    MEMBER(StepInput, id, "id", &TEXT_SHAPE, "the step's id, from the list of next steps")
#define STEP_BASIS_FIELD                               \
    STEP_FIELD(basis, "basis", CHOICE_OF(BASIS_NAMES), \
               "the labels to go by (default: the best that count every answer)")
#define STEP_REVIEWER_FIELD                                                                \
    STEP_FIELD(reviewer, "reviewer", &TEXT_SHAPE, "your name: it is kept with the record", \
               .label = "Your name")

typedef struct {
    const char *id;
    StepKind kind;
    int64_t tier;
    const char *title, *reason, *about, *url, *fault;
    int64_t answers;
    TextList observation_ids, prompt_ids;
    Moment read_at;
    const char *shown_by;
    TextList names;
    const char *source;
    StepCounts pages, searches;
    const char *action;
    Moment dismissed_at;
} ListedStep;

typedef struct {
    LIST_OF(ListedStep) steps;
    int64_t total, dismissed, sources_unknown;
    Basis basis;
    Moment checked_at;
    StepLacks lacks;
} StepListResult;

typedef struct {
    const char *id;
    bool changed;
} StepDecisionResult;
extern const Shape STEP_DECISION_SHAPE;

/* The report of the call's run, with its next steps. The call owns it. NULL after a problem. */
const ResultsOwner *step_op_results(OpCall *call, const StepInput *input);
/* Reports an unknown id, and then gives NULL. `owner` may be NULL after a problem. */
const RankedStep *step_op_find(OpCall *call, const ResultsOwner *owner, const char *id);
/* The client's name. A run may have observations of a brand that it does not track. */
const char *step_op_client(const Results *results);
