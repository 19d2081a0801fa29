/* What a step and an amendment share: holding a changed action against the rules, and correcting
 * the journals that have a copy of it. All of it is done under all_actions_lock. */
#pragma once

#include "workflow/action/all_actions.h"

/* An action as a change has left it. */
typedef struct {
    Action action;
    const char *ref;
} ChangedAction;

/* Reports the rules that the action breaks. Dates that are out of order are reported once, at
 * `date_field`, which may be NULL. Without `attempts`, its observations are not looked at. */
bool action_change_check(const Action *action, const Panel *panel, const ObservationSet *attempts,
                         const char *date_field, const Job *job);

/* Whether the journal that has `copy` would be sound with the correction made. */
bool action_change_try(const AllActions *all, const ActionCopy *copy,
                       const ActionCorrection *correction);
/* Records the correction in the copy's run, and rewrites its journal. */
bool action_change_commit(const AllActions *all, const ActionCopy *copy,
                          const ActionCorrection *correction);
/* What would bring the copy level with the action's corrections. False when it is level. */
bool action_change_missed(const ActionState *state, const ActionCopy *copy,
                          ActionCorrection *correction);
