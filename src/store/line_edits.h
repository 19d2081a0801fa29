/* Replacing or dropping whole lines of a file, by copying the bytes around them. */
#pragma once

#include "base/job.h"
#include "base/os/fs.h"

typedef struct {
    int64_t offset;
    const char *old_line; /* without its line break */
    const char *new_line; /* or NULL, to drop it */
} LineEdit;

typedef LIST_OF(LineEdit) LineEdits;

bool line_edits_equal(LineEdits a, LineEdits b);

/* Whether each old line stands at its offset, as a whole line, and after the one before. */
bool line_edits_fit(LineEdits edits, Fd from);

/* Writes the first `length` bytes of `from`, with edits that fit them. It sets errno.
 * With a job, it can be stopped, and syncs piece by piece, since a save that comes meanwhile may
 * have to wait for all that the disk has yet to write. */
bool line_edits_copy(LineEdits edits, Fd from, int64_t length, Fd to, const Job *job);
