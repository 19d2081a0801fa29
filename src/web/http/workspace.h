/* The runs that the workbench serves. An address can name only a run that is in the workspace, so
 * no path from a request ever reaches the file system. The workspace owns its run handles, and
 * any thread may ask it for them. */
#pragma once

#include "workflow/run/open_run.h"

/* One run. It is opened at its first request, and kept. Its name, folder and address never
 * change. The rest is for one page at a time, which jobs/page_job.h sees to. */
typedef struct {
    const char *name; /* its path under the served folder */
    const char *dir;
    const char *base; /* its address, like "/run/acme~2026-09" */
    char *stamp;      /* of the files that `run` was read from */
    Run *run;
    OpenRun *open_run;
    GData *kept; /* what pages keep between requests, by a name of their own; freed before the open
                    run */
} RunHandle;

typedef struct Workspace Workspace;

/* `dir` is a run, a folder of runs, or nothing yet. */
Workspace *workspace_new(const char *dir);
void workspace_free(Workspace *workspace);

/* Looks for runs, some folders deep, and gives all that it knows in the order of their names. The
 * caller frees the array. */
GPtrArray *workspace_runs(Workspace *workspace);
/* The run handle whose address is "/run/KEY", or NULL. */
RunHandle *workspace_find(Workspace *workspace, const char *key);
/* The run handle of the run at `dir`: one that was just made, or the one before another. */
RunHandle *workspace_add(Workspace *workspace, const char *dir);
/* Where new runs go. NULL when a single run is served. */
const char *workspace_folder(const Workspace *workspace);

/* A second handle of the same run, for the caller to open and close. */
RunHandle run_handle_unopened(const RunHandle *handle);
/* Opens the run, or brings it up to date. One that was replaced on disk is opened anew. The open
 * run borrows the job until the next call. */
bool run_handle_open(RunHandle *handle, const Job *job);
void run_handle_close(RunHandle *handle);
