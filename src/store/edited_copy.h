/* A journal as a correction will leave it, written ahead while nobody holds the lock. It has no
 * name until it is published, so up to then the run is as if it had never been begun. */
#pragma once

#include "store/line_edits.h"
#include "store/record_input.h"

#include <sys/stat.h>

typedef struct EditedCopy EditedCopy;

/* Under the lock, with no append unfinished: takes a snapshot, and copies the edits. NULL where
 * they do not fit, or no such copy can be had. */
EditedCopy *edited_copy_begin(const char *path, LineEdits edits);
/* It may be the last to hold the old journal, and the system takes long to free a large one. */
void edited_copy_free(EditedCopy *copy);

/* Without the lock. False where it failed or was stopped, or the journal is another by now. */
bool edited_copy_write(EditedCopy *copy, const Job *job);
/* What was written, under the journal's name, and the file's status. NULL on failure. */
RecordInput *edited_copy_read(const EditedCopy *copy, struct stat *status);

/* Under the lock, for one that was written: whether it has these edits, and the journal is still
 * the file that it was made from. */
bool edited_copy_serves(const EditedCopy *copy, LineEdits edits);
/* Under the journal's lock, for one that serves: adds what was appended since the snapshot, and
 * puts it in the journal's place. */
bool edited_copy_publish(EditedCopy *copy, Problems *problems);
