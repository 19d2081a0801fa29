/* Starting a run. Its folder appears whole: its own files, and the blank memo and ledger. */
#pragma once

#include "workflow/study.h"

bool start_run(const char *dir, const Panel *panel, const Job *job);

/* The cycle after `previous`, with its subjects, its settings and its open actions, of which
 * `carried` gets the number. `panel` is the same panel, or a new version. */
bool start_next_run(const char *dir, const Study *previous, const Panel *panel, size_t *carried);
