/* The slow part of a correction, done while others use the open run and its lock: the journals' new
 * copies and, where records are dropped, reading those copies.
 *
 * Whoever shares an open run puts a Preparation in it for the time of one attempt. A correction
 * that finds nothing prepared for it then fails before it has written anything, and the preparation
 * is wanted. The caller lets the others go on, makes it, and tries again from the start, so that
 * every rule is checked under the lock that commits. What was prepared is used only for the very
 * same edits, and only where the journals have at most grown. After a few attempts, or where no
 * copy can be written ahead, the correction does all its work under the lock. */
#pragma once

#include "store/edited_copy.h"
#include "workflow/run/open_run.h"

Preparation *preparation_new(void);
/* It touches no open run. It may take long, since it holds what the correction replaced. */
void preparation_free(Preparation *preparation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Preparation, preparation_free)

bool preparation_is_wanted(const Preparation *preparation);
/* For one that is wanted. It touches no open run, takes no lock and reports nothing. */
void preparation_make(Preparation *preparation, const Job *job);

/* The rest is for the correction, under the lock. */

/* False, after a problem that is not for showing, where it must first be made. */
bool preparation_check(OpenRun *open_run, const JournalEdits *edits);
/* After that check: a copy or NULL for each AmendedJournal, or NULL for none at all. */
EditedCopy *const *preparation_copies(const OpenRun *open_run);
/* Once they are published: gives the open run what was read from them, if they were read. */
bool preparation_hand_over(OpenRun *open_run);
