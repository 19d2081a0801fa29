/* An action's baseline: which observations it takes, and when it is too old or too small to rest a
 * comparison on. Only reviewed answers enter a baseline or a retest, so this also tells of the
 * answers that would enter one once they are reviewed. */
#pragma once

#include "model/action.h"
#include "workflow/run/awaiting.h"

/* Whether the attempt is of the action's questions and, where it has one, of its subject. */
bool action_concerns(const Action *action, const ObservationSet *attempts,
                     const ObservationEntry *attempt);

/* The ids of the valid observations that it concerns. `planned` is the time that was typed for the
 * plan, if any. */
TextList baseline_choose(const Action *action, const ObservationSet *attempts, Moment planned,
                         Micros now, Arena *arena);

typedef struct {
    size_t answers; /* valid, and not retracted */
    Micros first;
    Micros last;
    const char *cautions; /* whole sentences that state their thresholds; NULL for none */
} Baseline;

/* Of the action's `before_ids`, as old as they were when it was planned. */
Baseline baseline_assess(const Action *action, const ObservationSet *attempts, Arena *arena);

/* The run's unreviewed answers that would enter the action's baseline, or its retest. With no
 * open run there is none. */
AwaitingAnswers baseline_awaiting(const Action *action, const OpenRun *open_run, Arena *arena);
AwaitingAnswers retest_awaiting(const Action *action, const OpenRun *open_run, Arena *arena);

/* "3 answers to these questions await review in this cycle". */
const char *awaiting_describe(AwaitingAnswers answers, const char *which, Arena *arena);
/* A reference, for a message, to the operation that reviews their questions. */
const char *awaiting_name_review(AwaitingAnswers answers, Arena *arena);
