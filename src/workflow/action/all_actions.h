/* All the actions of a run's history, each in its one state (model/action_state.h).
 *
 * 1. A reader reads each cycle under that cycle's brief shared lock. One that cannot be read is
 * left out with a warning, unless it is the run itself.
 * 2. A writer first locks the history, by the panel.json of its oldest cycle, so that two cycles
 *    cannot take one id or step at once. It takes a run's lock only after that, and one at a time.
 * 3. A change may be written to several runs, and the first write alone decides the state. So a
 *    crash between two writes leaves a copy behind the others, and nothing half done.
 *
 * It borrows the runs and the job that it is given, and owns all that it lends. */
#pragma once

#include "base/os/folder_lock.h"
#include "model/action_state.h"
#include "workflow/client/history.h"

typedef struct {
    ActionStates states;
    LIST_OF(const Run *) runs; /* by a copy's `cycle`; NULL for one that is left out */
    size_t position;           /* of the run that they were read for */
    const Job *job;
    Arena *arena;
    History *history;
    FolderLock *lock;
} AllActions;

/* NULL after a problem. `compared` may be NULL, or a run that is taken for the oldest cycle unless
 * it is in the history. */
AllActions *all_actions_read(const Run *run, const Run *compared, const Job *job);
/* The same for a writer, under the history's lock until it is freed. */
AllActions *all_actions_lock(const Run *run, const Job *job);
void all_actions_free(AllActions *all);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AllActions, all_actions_free)

/* By its ref. An id that two actions share means the one in the run's own journal. NULL after a
 * problem. */
const ActionState *all_actions_find(const AllActions *all, const char *ref);
/* Whether the cycle's journal could take a line of this action, which may be a new one. */
bool all_actions_fits(const AllActions *all, const Action *action, size_t cycle);
const Panel *all_actions_panel(const AllActions *all, const ActionState *state);

/* Warns of each of its dates that has not come yet. */
void action_warn_of_future(const Action *action, const char *ref, const Job *job);
