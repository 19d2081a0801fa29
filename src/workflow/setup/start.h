/* Starting a run. Its folder appears whole: its own files, and the blank memo and ledger. */
#pragma once

#include "workflow/run/open_run.h"

bool start_run(const char *dir, const Panel *panel, const Job *job);
/* With its subjects from the start, and its plan unless that is NULL. */
bool start_planned_run(const char *dir, const Panel *panel, const Roster *roster, Plan *plan,
                       const Job *job);

/* The cycle after `previous`, with its subjects, its settings and its open actions, of which
 * `carried` gets the number. `panel` is the same panel, or a new version. */
bool start_next_run(const char *dir, const OpenRun *previous, const Panel *panel, size_t *carried);

/* The caller frees each of these paths. */

/* A free one that ends in the month: "acme/" gives "acme/2026-09". */
char *start_name_run(const char *stem, Micros now);
/* A free one beside the run, with this month in place of any that its name ends in. */
char *start_name_next_run(const Run *run, Micros now);
/* A run beside this one that follows it, or NULL. */
char *start_find_next_run(const Run *run);
