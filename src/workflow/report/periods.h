/* Periods in time order, and the actions that their runs hold. It owns them, and borrows the job.
 */
#pragma once

#include "workflow/report/period.h"

enum { PERIODS_CYCLES_MAX = 36 };

typedef struct {
    LIST_OF(LoadedPeriod *) list;
    bool pairs_unchanged; /* a panel may meet its parent */
    const Job *job;
    Arena *arena;
} Periods;

Periods *periods_new(bool pairs_unchanged, const Job *job);
void periods_free(Periods *periods);

/* Takes over a period that is later than the others. NULL gives false. */
bool periods_add(Periods *periods, LoadedPeriod *period);
/* Puts the cycles that led to the first period before it. One that cannot be read is a warning. */
bool periods_add_earlier(Periods *periods, Basis basis);
/* Adds runs in any order, each once. */
bool periods_add_runs(Periods *periods, TextList dirs, Basis basis);

/* Refuses two periods whose panels may not meet. */
bool periods_check_panels(const Periods *periods, const LoadedPeriod *before,
                          const LoadedPeriod *after, Problems *problems);

/* Adds to the results each action that was alive in the last period, with what moved. */
bool periods_follow_actions(const Periods *periods, Results *results);
