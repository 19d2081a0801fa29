/* What people decided about next steps: to dismiss one, to bring it back, or to make it an action.
 * It is a journal of the client (workflow/client/client_journal.h). */
#pragma once

#include "measure/steps.h"
#include "workflow/action/steps.h"
#include "workflow/client/client_journal.h"

extern const ClientJournal STEP_DECISIONS;

/* Oldest first, in `arena`. False after a problem. */
bool step_decisions_read(const History *history, StepRecords *records, Arena *arena,
                         const Job *job);
/* Folds into `seed` what changes whenever those do, as run_stamp does. */
uint64_t step_decisions_stamp(const History *history, uint64_t seed);

/* The record by which a step is dismissed now, or NULL. */
const StepRecord *step_find_dismissal(StepRecords records, const char *step_id);
/* Whether the action is open, and was made from this step or plainly is for the same thing. */
bool step_is_taken_by(const RankedStep *step, const Action *action, StepRecords records);
/* Leaves `found` alone where the step has no open action. False after a problem. */
bool step_find_open_action(const History *history, const Run *run, const RankedStep *step,
                           ChangedAction *found, Arena *arena, const Job *job);

/* Records a dismissal or its end, unless the step is in that state. `changed` says which. */
bool step_decide(const History *history, const StepRecord *record, bool *changed, const Job *job);

typedef struct {
    ActionStep action;
    const char *by;
    bool stops_at_caution; /* nothing is saved where the baseline draws a warning */
} StepPlan;

typedef struct {
    ChangedAction changed;
    bool is_new;
    bool is_held_back; /* by a caution */
} PlannedStep;

/* Makes the step an action, or gives the open one that it has. The result lives in `arena`. */
bool step_plan(const History *history, const RankedStep *step, const StepPlan *plan,
               PlannedStep *planned, Arena *arena, const Job *job);
