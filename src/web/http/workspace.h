/* The runs that the workbench serves. An address can name only a run that is on the shelf, so no
 * path from a request ever reaches the file system. The shelf owns its desks. */
#pragma once

#include "workflow/run/open_run.h"

/* One run. It is opened at its first visit, and kept. */
typedef struct {
    const char *name; /* its path under the served folder */
    const char *dir;
    const char *base;  /* its address, like "/run/acme~2026-09" */
    const char *stamp; /* of the files that `run` was read from */
    Run *run;
    Study *study;
    GData
        *kept; /* what pages keep between visits, by a name of their own; freed before the study */
} Desk;

typedef struct Shelf Shelf;

/* `dir` is a run, a folder of runs, or nothing yet. It borrows the job. */
Shelf *shelf_new(const char *dir, const Job *job);
void shelf_free(Shelf *shelf);

/* Looks for runs, some folders deep, and lends all that it knows in the order of their names. */
const GPtrArray *shelf_desks(Shelf *shelf);
/* The desk whose address is "/run/KEY", or NULL. */
Desk *shelf_find(Shelf *shelf, const char *key);
/* The desk of the run at `dir`: one that was just made, or the one before another. */
Desk *shelf_add(Shelf *shelf, const char *dir);
/* Where new runs go. NULL when a single run is served. */
const char *shelf_folder(const Shelf *shelf);

/* Opens the run, or brings it up to date. One that was replaced on disk is opened anew. */
bool shelf_open(Shelf *shelf, Desk *desk);
