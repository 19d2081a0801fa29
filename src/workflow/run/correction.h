/* Correcting what a run holds. The old record, who, when and why all go to amendments.jsonl. */
#pragma once

#include "model/review.h"
#include "store/amendments.h"
#include "workflow/run/open_run.h"

/* A set of changes that is made whole or not at all. Build and commit it under one open_run_lock.
 */
typedef struct {
    OpenRun *open_run;
    const char *by;
    const char *reason;
    Arena *arena;
    Amendments amendments;
} Correction;

/* A digest that changes whenever the observation does. NULL after a problem. */
const char *correction_stamp(const OpenRun *open_run, const ObservationEntry *attempt,
                             Arena *arena);
/* The observation, or NULL after a problem. With the stamp that the corrector saw, one that has
 * changed or gone since is a conflict. `stamp` may be NULL. */
const ObservationEntry *correction_find(Correction *correction, const char *id, const char *stamp);

/* Replaces the observation with the same id. Its sample, session and question stay as they are. */
bool correction_replace(Correction *correction, const ObservationEntry *attempt,
                        const Observation *fresh);
/* Replaces its labels, and makes `by` its reviewer. */
bool correction_relabel(Correction *correction, const ObservationEntry *attempt,
                        const Review *review);
bool correction_retract(Correction *correction, const ObservationEntry *attempt);
/* Retracts a capture and all its observations. Its evidence stays, and its session is open again.
 */
bool correction_void(Correction *correction, const CaptureEntry *entry);

bool correction_commit(Correction *correction);
