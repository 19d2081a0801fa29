/* The runs that the workbench serves. An address can name only a run that is in the workspace, so
 * no path from a request ever reaches the file system. The workspace owns its run handles, and
 * any thread may ask it for them. */
#pragma once

#include "workflow/run/open_run.h"

#include <pthread.h>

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
    pthread_mutex_t correcting; /* held by the page that prepares a correction, until it ends */
} RunHandle;

typedef struct Workspace Workspace;
typedef struct ResultsCache ResultsCache;
typedef struct SummaryCache SummaryCache;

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
/* The same, but NULL for a run that it does not have yet. */
RunHandle *workspace_handle_at(Workspace *workspace, const char *dir);

/* The folders of the clients that it serves. */
TextList workspace_clients(const Workspace *workspace, Arena *arena, Problems *problems);
/* Like "/client/acme". NULL for a client that it does not serve. */
const char *workspace_client_address(const Workspace *workspace, const char *dir, Arena *arena);
/* The folder of the client whose address is "/client/KEY", or NULL. */
const char *workspace_find_client(const Workspace *workspace, const char *key, Arena *arena);

/* The reports that were last shown, and the clients' summaries. */
ResultsCache *workspace_results(const Workspace *workspace);
SummaryCache *workspace_summaries(const Workspace *workspace);
/* Where new runs go. NULL when a single run is served. */
const char *workspace_folder(const Workspace *workspace);

/* A second handle of the same run, for the caller to open and close. */
RunHandle run_handle_unopened(const RunHandle *handle);
/* Refuses a run whose folder has gone. */
bool run_handle_is_there(const RunHandle *handle, Problems *problems);
/* Opens the run, or brings it up to date. One that was replaced on disk is opened anew. The open
 * run borrows the job until the next call. */
bool run_handle_open(RunHandle *handle, const Job *job);
void run_handle_close(RunHandle *handle);
