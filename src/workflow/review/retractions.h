/* Keeps an old review sheet from bringing back a review that was retracted. In a sheet, the id of
 * an observation that has been retracted N times ends in "~N", so a row says when it was written.
 */
#pragma once

#include "workflow/review/review.h"

typedef struct Retractions Retractions;

/* NULL after a problem. */
Retractions *retractions_load(const Run *run, const Job *job);
void retractions_free(Retractions *retractions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Retractions, retractions_free)

/* The id as a sheet has it. */
const char *retractions_mark(const Retractions *retractions, const char *id, Arena *arena);
/* Under the run's lock: takes the marks off a sheet's reviews, and drops, with a warning, each that
 * was retracted since the sheet was written. */
bool retractions_drop_stale(const OpenRun *open_run, ReviewBatch *batch, Arena *arena);
