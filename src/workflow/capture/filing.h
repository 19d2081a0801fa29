/* Filing captures: each gets an id, a session and durable evidence, whoever collected it. */
#pragma once

#include "workflow/run/open_run.h"

typedef struct {
    /* With no session number it takes the first session of its question and surface that has no
     * answer, as a retry where that one has failed. A follow-up turn takes none. */
    Capture capture;
    EvidenceList evidence; /* the reply or paste first */
} Filing;

typedef LIST_OF(Filing) Filings;

/* Files all of them or none, and completes each capture in place, in `arena`. */
bool filing_commit(OpenRun *open_run, Filings filings, Arena *arena);

/* Sets all that filing does but the session, for a caller with too many captures to hold. */
void filing_complete(Capture *capture, const Panel *panel, TextList evidence_refs, Arena *arena);

/* Why filing would refuse what a reply was read as, or NULL. One flawed capture must not cost a
 * whole batch. */
const char *filing_find_flaw(const Capture *capture, const Panel *panel, Arena *arena);

/* For qsort: the older of two Filings comes first, so that sessions are numbered in time. */
int filing_compare_times(const void *left, const void *right);

/* Adds the request id of each capture that the run has voided, or without one its first evidence,
 * so that an import does not bring it back. */
bool filing_note_voided(const OpenRun *open_run, Interner *keys);
