/* The latest reviews that one process recorded, so that their reviewers can take them back. */
#pragma once

#include "workflow/review/review.h"

typedef struct UndoStack UndoStack;

/* Lends the one in `kept`, and puts it there at first use. `kept` is cleared before the open run is
 * freed. */
UndoStack *undo_stack_kept(GData **kept, OpenRun *open_run);

/* Records one or more reviews of one capture, and remembers them. Any review that the journal
 * already holds is a conflict, even with the same labels. */
bool undo_stack_record(UndoStack *undo_stack, ReviewBatch *batch);

/* The capture that `reviewer` reviewed last and has not taken back, or NULL. */
const CaptureEntry *undo_stack_last(const UndoStack *undo_stack, const char *reviewer);

/* Retracts the latest review of a capture, as a correction, unless it has changed since. */
bool undo_stack_undo(UndoStack *undo_stack, const char *capture_id, const char *reviewer);
/* What a review that was just taken back said of a subject, or NULL. */
const Review *undo_stack_undone(const UndoStack *undo_stack, const char *capture_id,
                                const char *subject_id);
