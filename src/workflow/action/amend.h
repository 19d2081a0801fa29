/* Correcting an action, in every run of its history that has a line of it. */
#pragma once

#include "workflow/action/change.h"

/* What is left zero stays as it is. */
typedef struct {
    const char *id; /* its ref */
    const char *url;
    const char *change;
    Moment planned_at;
    Moment live_since;
    TextList patch_refs; /* all that it is to have */
    Moment decided_at;
    const char *note;
    const char *by;
    const char *reason;
    TextList journals; /* to look in besides the history's own */
} ActionAmendment;

/* Gives the action as it then stands, in `arena`. Retests from before a later "live since" are
 * taken off it, with a warning. */
bool action_amend(const Run *run, const ActionAmendment *amendment, ChangedAction *changed,
                  Arena *arena, const Job *job);
