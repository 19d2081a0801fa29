/* Holds a run against every rule and against itself. It goes on after a fault, so as to name each,
 * and writes nothing. */
#pragma once

#include "store/snapshot.h"
#include "workflow/verify/verification.h"

/* False when it has reported any fault. An action's observations are sought in other cycles too. */
bool verify_snapshot(const Run *run, const Snapshot *snapshot, Verification *verification,
                     const Job *job);

bool verify_run(const char *dir, Verification *verification, const Job *job);
