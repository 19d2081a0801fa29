/* Starting a run. Its folder appears whole: its own files, and the blank memo and ledger. */
#pragma once

#include "workflow/run/open_run.h"

typedef struct {
    const char *dir;
    const char *client_dir; /* of the client that it joins as its latest cycle, or NULL */
} RunPlace;

/* With its subjects from the start, and its plan unless that is NULL. */
bool start_run(RunPlace place, const Panel *panel, const Roster *roster, Plan *plan,
               const Job *job);

/* The cycle after `previous`, with its subjects, its settings and its open actions, of which
 * `carried` gets the number. `panel` is a new version, or that of `previous`, which gives way to
 * a version that waits there (revision.h). */
bool start_next_run(RunPlace place, const OpenRun *previous, const Panel *panel, size_t *carried);

/* The run `head`, for answers that were collected elsewhere. It is made in `dir`, for the caller to
 * move to its place. With a `latest` cycle that it follows, it gets the settings and open actions.
 */
bool start_past_run(const char *dir, const RunHead *head, const Panel *panel, const Roster *roster,
                    const Run *latest, const Job *job);

/* The caller frees each of the paths below. */

/* Makes the folder `dir` whole, as a client that is named after the first subject, with its first
 * cycle. Gives that cycle's path, or NULL after a problem. */
char *start_client(const char *dir, const Panel *panel, const Roster *roster, Plan *plan,
                   const Job *job);

/* A free one in the client, named after the month: "acme/2026-09". */
char *start_name_cycle(const char *client_dir, Micros now);
/* A free one beside the run, with this month in place of any that its name ends in. */
char *start_name_next_run(const Run *run, Micros now);
