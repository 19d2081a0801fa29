/* The attempts of one period, and access to their whole records. It borrows the job. */
#pragma once

#include "measure/results.h"
#include "store/record_ranges.h"
#include "workflow/report/kept_links.h"
#include "workflow/run/open_run.h"

typedef struct {
    const ObservationSet *attempts;
    OpenRun *open_run; /* NULL for a bare journal */
    const char *name;
    const Job *job;

    /* Its own. */
    Run *run;
    OpenRun *own_open_run;
    ObservationSet *counted; /* from a run */
    ObservationSet *loaded;
    RecordInput *source;
    RecordRanges *ranges;
    KeptLinks *links; /* may be NULL */
} LoadedPeriod;

/* A run's own journal comes with the run's subjects and captures, which a basis other than the
 * reviewed one needs. Any other is taken as it is. The result borrows the panel and the path.
 * `counts_sources` says that every answer's sources will be wanted, which can then be had sooner.
 */
LoadedPeriod *loaded_period_of_journal(const char *journal, const Panel *panel, Basis basis,
                                       bool counts_sources, const Job *job);
/* A run, on its own panel. */
LoadedPeriod *loaded_period_of_dir(const char *dir, Basis basis, const Job *job);
/* It borrows the run, and a panel that asks the same as the run's. */
LoadedPeriod *loaded_period_on_panel(const Run *run, const Panel *panel, Basis basis,
                                     const Job *job);
/* It borrows the open run. */
LoadedPeriod *loaded_period_of_run(OpenRun *open_run, Basis basis);

void loaded_period_free(LoadedPeriod *period);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LoadedPeriod, loaded_period_free)

/* observation_set_shrink for a bare journal. A run's attempts are shared, and stay whole. */
void loaded_period_shrink(const LoadedPeriod *period, unsigned kept);

Records loaded_period_records(const LoadedPeriod *period);
/* For a bare journal. It does not repeat the warnings of the first reading. */
Rereader loaded_period_rereader(const LoadedPeriod *period);
/* Where there is no capture, one is made from the observation. Any thread may call it, with
 * problems of its own. */
const Capture *loaded_period_read_capture(const LoadedPeriod *period,
                                          const ObservationEntry *attempt, Arena *arena,
                                          Problems *problems);
/* A quicker way to that capture's sources, with an empty text in place of its own. NULL where
 * there is no such way. Any thread may call it, with a window of its own. */
const Capture *loaded_period_read_sources(const LoadedPeriod *period, const ObservationEntry *valid,
                                          LinksWindow *window, Arena *arena);
/* Reads the sources of every answer. `client_id` may be NULL. NULL after a problem. */
Citations *loaded_period_citations(const LoadedPeriod *period, const char *client_id);
