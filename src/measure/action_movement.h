/* What moved on an action's questions, beside what they would be expected to do anyway, going by
 * the questions that no action touched, over the same periods and surfaces. */
#pragma once

#include "measure/expectation.h"
#include "model/action.h"

typedef LIST_OF(const Action *) ActionList;

/* The answers to some questions on both sides of a change. */
typedef struct {
    QuestionPairs question_pairs;
    Change changes[MAIN_METRIC_COUNT];
} Movement;

typedef struct {
    const SubjectConditions *subject_conditions;
    Movement own;
    Movement untouched;
} ActionRow;

/* Over the surfaces of one collection method that are not thin. */
typedef struct {
    const SubjectConditions *subject; /* of which only the subject and the method count */
    TextList surfaces;
    Expectation metrics[MAIN_METRIC_COUNT];
} ActionExpectation;

typedef struct {
    const Action *action;
    Period periods[PERIODS];
    LIST_OF(ActionRow) rows;                 /* where one of its questions pairs */
    LIST_OF(ActionExpectation) expectations; /* for each method that has such a row */
    bool lacks_baseline;                     /* no period at hand holds it */
    bool retested_later;                     /* its retest is in a cycle after those at hand */
    const char *ref;                         /* what tells it from another action with its id */
} ActionMovement;

/* Of `question_pairs`, which are on `panel`, it takes the earlier answers from before the action
 * was implemented, and the later ones from after. The result lives in `arena`. */
ActionMovement action_movement_of(const Action *action, QuestionPairs question_pairs,
                                  const Panel *panel, ActionList all, Arena *arena);
