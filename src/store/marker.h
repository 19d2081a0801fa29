/* LOG.pending, the marker of an append that has begun: "geoloop-pending/1 OLD_LENGTH\n", then the
 * bytes to be appended. That of a joint append opens "geoloop-pending/2 OLD_LENGTH WITNESS\n", with
 * the way from its own folder. Only journal.c uses it. */
#pragma once

#include "base/os/spool.h"

typedef enum {
    MARKER_ABSENT,
    MARKER_UNFINISHED, /* the journal's tail is some or all of the staged bytes, and nothing else */
    MARKER_OVERTAKEN,  /* it is all of them, and another program has added more */
    MARKER_WITNESSED,  /* the append is joint, and committed */
    MARKER_MISMATCHED,
    MARKER_UNREADABLE, /* a problem has been reported */
} MarkerState;

bool marker_write(const char *path, int64_t old_length, const char *witness, const char *prefix,
                  const Spool *lines, Problems *problems);

/* Makes the witness durable, before the marker that names it is removed. */
bool marker_sync_witness(const char *path, Problems *problems);

/* Holds the marker at `path` against the open `journal`. `old_length` is the marker's, or -1. */
MarkerState marker_inspect(const char *path, Fd journal, int64_t *old_length, Problems *problems);
