/* What moved on an action's questions, beside what moved on the questions that no action touched:
 * the same periods and surfaces, so that an engine's own drift shows. */
#pragma once

#include "measure/pairs.h"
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

typedef struct {
    const Action *action;
    Period periods[PERIODS];
    LIST_OF(ActionRow) rows; /* where one of its questions pairs */
    bool lacks_baseline;     /* no period at hand holds it */
    bool retested_later;     /* its retest is in a cycle after those at hand */
    const char *ref;         /* what tells it from another action with its id */
} ActionMovement;

/* Of `meetings`, it takes the earlier answers from before the action was implemented, and the later
 * ones from after. The result lives in `arena`. */
ActionMovement action_movement_of(const Action *action, QuestionPairs question_pairs,
                                  ActionList all, Arena *arena);
