/* Finds a client's next steps, by the rules that docs/reference/actions.md states. It reads the
 * stored fetches and decisions of the history, and never uses the network. */
#pragma once

#include "measure/results.h"
#include "workflow/claims/groups.h"

/* Fills `results->steps`, ranked, in `arena`. The results have a client, and their answers are
 * scanned. `history` is NULL for a bare journal, and `claims` where none is wrong. False after a
 * problem. */
bool steps_find(Results *results, const History *history, const ClaimGroups *claims, Arena *arena,
                const Job *job);
