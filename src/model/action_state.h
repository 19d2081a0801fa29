/* The one state of each action, worked out from the journals of several cycles.
 *
 * 1. Lines are of one action when they agree in all that no step may change (action_is_same). Two
 *    actions that only share an id stay two.
 * 2. A correction holds for every cycle's copy, whichever cycle recorded it. The latest wins.
 * 3. The copy that went furthest leads, and of equals the later cycle's.
 * 4. It gains the other copies' patch references, and while it is open, their retests of the same
 *    change. A copy that still says something else is overruled, and is shown as such. */
#pragma once

#include "model/action_correction.h"

/* The last line that one cycle has of an action. */
typedef struct {
    size_t cycle; /* a position, oldest first */
    const char *cycle_name;
    const Action *line; /* as the journal has it */
    Action corrected;   /* differs from `line` where a correction has not reached that journal */
    bool overruled;
} ActionCopy;

typedef LIST_OF(ActionCopy) ActionCopies;

typedef struct {
    const char *ref; /* its id, or "a3@CYCLE" where another action has the same id */
    Action action;
    ActionCopies copies;           /* oldest first, and never none */
    size_t leading;                /* a position in `copies` */
    ActionCorrections corrections; /* oldest first; one made in two cycles is there twice */
} ActionState;

typedef LIST_OF(ActionState) ActionStates;

/* `copies` are in the order of their cycles, and need only their first three fields. The states
 * come in the order in which they first appear, and borrow from what is given. */
ActionStates action_states_of(ActionCopies copies, ActionCorrections corrections, Arena *arena);

/* A line of the action with all its corrections made. */
Action action_state_correct(const ActionState *state, const Action *line, Arena *arena);
/* NULL when that cycle's journal does not have the action. */
const ActionCopy *action_state_copy_in(const ActionState *state, size_t cycle);
