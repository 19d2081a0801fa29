/* Corrections, which alone may rewrite a journal.
 *
 * 1. The marker amendments.unapplied is durable first, and holds the length of amendments.jsonl.
 * 2. The amendments are appended. That commits the correction.
 * 3. Each journal that they name is rewritten by id and renamed into place, which can be repeated
 *    without harm; then the marker goes.
 * 4. A writer that finds the marker starts again at 3, with whatever lies past that length.
 */
#pragma once

#include "base/job.h"
#include "model/amendment.h"
#include "store/run.h"

typedef LIST_OF(Amendment) Amendments;

/* Under the run's lock. The new records have already passed their journal's rules. */
bool amendments_commit(const Run *run, Amendments amendments, const Job *job);

/* Rolls an interrupted correction forward, if there is one. */
bool amendments_finish(const Run *run, const Job *job);

/* Adds copies of the amendments of the run in `dir` to `amendments`, oldest first. */
bool amendments_load(const char *dir, Amendments *amendments, Arena *arena, const Job *job);
