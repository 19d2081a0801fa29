/* The attempts of one period, and the way back to their whole records. It borrows the job. */
#pragma once

#include "measure/results.h"
#include "workflow/run/open_run.h"

typedef struct {
    const Attempts *attempts;
    Study *study; /* NULL for a bare journal */
    const char *name;
    const Job *job;

    /* Its own. */
    Run *run;
    Study *own_study;
    Attempts *loaded;
    Source *source;
    GArray *ranges;
} Measured;

/* A run's own journal comes with the run's subjects and captures, which a basis other than the
 * reviewed one needs. Any other is taken as it is. The result borrows the panel and the path. */
Measured *measured_load(const char *journal, const Panel *panel, Basis basis, const Job *job);
/* A run, on its own panel. */
Measured *measured_open_run(const char *dir, Basis basis, const Job *job);
/* It borrows the study. */
Measured *measured_of_study(Study *study, Basis basis);

void measured_free(Measured *measured);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Measured, measured_free)

Records measured_records(const Measured *measured);
