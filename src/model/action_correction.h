/* Correcting an action: its page, text, dates, patch references or note.
 *
 * An action has a line for each step, in several runs, and an amendment holds only one of them as
 * it was and as it is. What differs between those two is the correction, and it holds for every
 * line of the action that has those members. */
#pragma once

#include "model/action.h"
#include "model/amendment.h"

typedef struct {
    const Action *old;
    const Action *corrected;
    Moment at;
    const char *by;
    const char *reason;
} ActionCorrection;

typedef LIST_OF(ActionCorrection) ActionCorrections;

/* Reads an amendment of the action journal into the check's arena. */
bool action_correction_read(const Amendment *amendment, ActionCorrection *correction, Check *check);
Amendment action_correction_write(const ActionCorrection *correction, Arena *arena);

/* Whether the line is of the corrected action, from before the correction or after it. */
bool action_correction_concerns(const ActionCorrection *correction, const Action *line);
/* The line with the correction made. Making it twice changes nothing more. */
Action action_correction_apply(const ActionCorrection *correction, const Action *line,
                               Arena *arena);
/* The line without those retests. If it is open and has none left, it is only implemented. */
Action action_without_retests(const Action *line, TextList ids, Arena *arena);
