/* Starting a run. */
#pragma once

#include "store/run.h"

/* Makes the folder whole: the run's own files, and the blank memo and ledger. */
bool start_run(const char *dir, const Panel *panel, Problems *problems);
