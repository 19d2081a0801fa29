/* Periods in time order, and the actions that their runs hold. It owns them, and borrows the job.
 */
#pragma once

#include "workflow/report/period.h"

enum { HISTORY_CYCLES_MAX = 36 };

typedef struct {
    LIST_OF(LoadedPeriod *) periods;
    bool pairs_unchanged; /* a panel may meet its parent */
    const Job *job;
    Arena *arena;
} History;

History *history_new(bool pairs_unchanged, const Job *job);
void history_free(History *history);

/* Takes over a period that is later than the others. NULL gives false. */
bool history_add(History *history, LoadedPeriod *period);
/* Puts the cycles that led to the first period before it. One that cannot be read is a warning. */
bool history_add_earlier(History *history, Basis basis);
/* Adds runs in any order, each once. */
bool history_add_runs(History *history, TextList dirs, Basis basis);

/* Refuses two periods whose panels may not meet. */
bool history_check_panels(const History *history, const LoadedPeriod *before,
                          const LoadedPeriod *after, Problems *problems);

/* Adds to the results each action that was alive in the last period, with what moved. */
bool history_follow_actions(const History *history, Results *results);
