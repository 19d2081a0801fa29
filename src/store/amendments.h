/* Corrections, which alone may rewrite a journal.
 *
 * 1. The marker amendments.unapplied is durable first. It holds the length of amendments.jsonl on
 *    one line, then the new subjects.json where that changes with the records.
 * 2. The amendments are appended. That commits the correction.
 * 3. Each journal that they name is rewritten by id and renamed into place, and so are the
 *    subjects. An amendment of an action also raises the format in run.json, since the first
 *    release cannot read one. All that can be repeated without harm; then the marker goes.
 * 4. A writer that finds the marker starts again at 3, with whatever lies past that length.
 * 5. A reader that finds it does the same in memory, and so never sees half a correction.
 */
#pragma once

#include "base/job.h"
#include "model/amendment.h"
#include "store/edited_copy.h"
#include "store/record_input.h"
#include "store/run.h"

#define AMENDMENTS_MARKER "amendments.unapplied"

typedef LIST_OF(Amendment) Amendments;

/* Under the run's lock. The new records have already passed their journal's rules, and so has
 * `subjects`, the text of a new subjects.json, which may be NULL. */
bool amendments_commit(const Run *run, Amendments amendments, const char *subjects, const Job *job);

typedef struct {
    LineEdits of[AMENDED_JOURNALS]; /* each in its journal's order */
} JournalEdits;

/* `offsets` has the offset of each old record in its journal. The edits borrow the records. */
JournalEdits amendments_edits(Amendments amendments, const int64_t *offsets, Arena *arena);

/* As amendments_commit, for captures and observations, with those offsets. Step 3 then copies the
 * bytes around them, and parses nothing. It takes a journal's copy from `copies`, which may be
 * NULL, where that serves. `is_exact` tells that no other byte changed, which is so unless an old
 * record shares its line with white space. */
bool amendments_commit_at(const Run *run, Amendments amendments, const int64_t *offsets,
                          EditedCopy *const *copies, bool *is_exact, const Job *job);

/* The amendment's journal as it would leave it. Nothing is written. */
RecordInput *amendments_preview(const Run *run, Amendment *amendment, const Job *job);

/* Rolls an interrupted correction forward, if there is one. */
bool amendments_finish(const Run *run, const Job *job);

/* Whether a correction is under way, or was interrupted, in the run that has the file `path`. */
bool amendments_are_unapplied(const char *path);
/* As record_input_open_journal, but gives a run's file as such a correction will leave it. */
RecordInput *amendments_open_corrected(const char *path, const Job *job);

/* Adds copies of the amendments of the run in `dir` to `amendments`, oldest first. */
bool amendments_load(const char *dir, Amendments *amendments, Arena *arena, const Job *job);

/* As amendments_commit, for amendments that only retract all that lies past `length` in one
 * journal. Step 3 then only cuts them off, and `is_cut` is set. While someone holds a snapshot of
 * the journal, it does nothing at all. */
bool retraction_commit(const Run *run, Amendments amendments, int64_t length, bool *is_cut,
                       const Job *job);
