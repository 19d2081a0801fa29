/* The periods that a result draws on, oldest first. A period is loaded only when it is asked for;
 * until then its figures come from its cache. It owns them all, and borrows the job. */
#pragma once

#include "workflow/client/history.h"
#include "workflow/report/cycle_cache.h"

typedef struct {
    const Run *run;            /* NULL for a bare journal */
    LoadedPeriod *loaded;      /* NULL until periods_load */
    const CachedCycle *cached; /* NULL when it was loaded from the start */
    bool follows_unread;       /* the cycle just before it is left out */
} PeriodEntry;

typedef struct {
    LIST_OF(PeriodEntry) list;
    History *history;     /* NULL when each period was handed in */
    Basis basis;          /* of those that it loads itself */
    bool pairs_unchanged; /* a panel may be compared with its parent */
    const Job *job;
    Arena *arena;
} Periods;

Periods *periods_new(Basis basis, bool pairs_unchanged, const Job *job);
void periods_free(Periods *periods);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Periods, periods_free)

/* Takes over a period that is later than the others. NULL gives false. */
bool periods_add(Periods *periods, LoadedPeriod *period);
/* Puts before the only period the cycles that led to it. One that cannot be read is a warning, and
 * is left out. With `loads_previous`, the one just before it is loaded. */
bool periods_add_earlier(Periods *periods, bool loads_previous);
/* For an empty list: adds runs that are named in any order, each once, and loads the latest. */
bool periods_add_runs(Periods *periods, TextList dirs);
/* The same, but all are loaded, and on one panel. Runs on different panels are refused. */
bool periods_load_runs(Periods *periods, TextList dirs);

/* 0 is the latest. */
PeriodEntry *periods_back(const Periods *periods, size_t steps);
/* Loads the period if it is not loaded yet. NULL after a problem. */
const LoadedPeriod *periods_load(const Periods *periods, PeriodEntry *entry);
/* The latest period that holds any of the observations, or NULL. It loads none. */
PeriodEntry *periods_find_holder(const Periods *periods, TextList observation_ids);

/* Refuses two periods whose panels cannot be compared. */
bool periods_check_panels(const Periods *periods, const LoadedPeriod *before,
                          const LoadedPeriod *after, Problems *problems);
