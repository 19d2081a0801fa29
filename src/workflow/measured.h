/* The attempts behind a report, or behind one period of a comparison. */
#pragma once

#include "workflow/study.h"

typedef struct {
    const Attempts *attempts;
    Study *study; /* NULL for a bare journal */

    Run *run;
    Attempts *loaded;
} Measured;

/* A run's own journal comes with the run's subjects and captures, which the suggested basis needs.
 * Any other is taken as it is. The result borrows the panel and the job. */
Measured *measured_load(const char *journal, const Panel *panel, Basis basis, const Job *job);
void measured_free(Measured *measured);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Measured, measured_free)
