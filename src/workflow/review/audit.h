/* Drawing an audit, and turning its reviews into an estimate. */
#pragma once

#include "measure/corrected.h"
#include "workflow/run/open_run.h"

/* Draws `size` of the run's answers, or all of them, reviewed or not. Drawing again is refused
 * until there are more answers or subjects, so that nobody draws until the result pleases. */
bool audit_draw(OpenRun *open_run, size_t size, GRand *rng);

/* The drawn answers that await review. */
size_t audit_count_pending(const OpenRun *open_run);

typedef struct {
    Corrected corrected;
    ObservationSet *frozen;
    Report *report; /* of those */
} AuditEstimate;

/* Refuses a run with no audit, or with one that is not fully reviewed. It borrows from the open
 * run.
 */
AuditEstimate *audit_estimate_new(const OpenRun *open_run);
void audit_estimate_free(AuditEstimate *audited);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AuditEstimate, audit_estimate_free)
