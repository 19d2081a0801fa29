/* A journal is a file of lines that grows only by whole appends.
 *
 * 1. A writer holds the exclusive lock of the journal's real folder from before it reads the
 *    journal until it has appended.
 * 2. Before a byte is appended, the marker LOG.pending is durable, and holds the old length and all
 *    the new bytes. It appears by a rename, so it is never partial.
 * 3. The append is committed at the moment the marker is removed, and acknowledged only once that
 *    removal is durable. With no marker, every byte is committed.
 * 4. A reader takes the committed length under a brief shared lock, reads no further, and never
 *    recovers.
 * 5. The next writer recovers: it cuts a tail only where that tail is the marker's bytes. Any other
 *    tail is reported and kept, until a person asks for a repair.
 * 6. A writer first syncs the folder. The one before may have died between removing its marker and
 *    making that durable, and this one may be about to say "already there".
 * 7. A joint append leaves its marker, which names a witness: a path that is yet to exist. It is
 *    committed at the moment the witness appears, so one rename commits appends to many journals.
 *    The writer holds the lock until then, and the witness stays until every marker has gone.
 * 8. A snapshot marks the file as in use for as long as it lives. A correction cuts committed bytes
 *    off only where there is no such mark, so no snapshot ever changes.
 */
#pragma once

#include "base/os/spool.h"
#include "store/line_edits.h"

#define JOURNAL_MARKER_ENDING ".pending"

typedef struct Journal Journal;

/* The committed bytes of a journal, or of any file. A pipe is read to its end. */
Spool *journal_snapshot(const char *path, Problems *problems);

/* Waits for the lock, and undoes an unfinished append. The file need not exist; its folder must. */
Journal *journal_lock(const char *path, Problems *problems);
void journal_unlock(Journal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Journal, journal_unlock)

/* Appends whole lines, all or none, and creates a missing journal even when there are none. */
bool journal_append(Journal *journal, const Spool *lines, Problems *problems);

/* The same, jointly unless `witness` is NULL. The next journal_lock completes or undoes it. */
bool journal_append_jointly(Journal *journal, const Spool *lines, const char *witness,
                            Problems *problems);

/* For a correction: puts `lines` in the journal's place, by a rename. Only unlocking may follow. */
bool journal_replace(Journal *journal, const Spool *lines, Problems *problems);

bool journal_fits_edits(const Journal *journal, LineEdits edits);
/* As journal_replace, with edits that fit. All other bytes are copied as they are. */
bool journal_edit(Journal *journal, LineEdits edits, Problems *problems);

/* For a correction that only drops the last lines. journal_claim is true where nobody holds a
 * snapshot, and only then may journal_shorten follow. Only unlocking may follow either. */
bool journal_claim(Journal *journal);
bool journal_shorten(Journal *journal, int64_t length, Problems *problems);

typedef struct {
    bool recovered; /* an unfinished append of geoloop's own was undone */
    char *kept_in;  /* where a foreign tail went, or NULL; the caller frees it */
    int64_t bytes;  /* its length */
    bool partial;   /* some records of an unfinished append may remain */
} Repair;

/* Moves aside a cut-off last line, or a tail that the marker does not explain. */
bool journal_repair(const char *path, Repair *repair, Problems *problems);
