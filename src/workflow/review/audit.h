/* Drawing an audit, and turning its reviews into an estimate. */
#pragma once

#include "measure/corrected.h"
#include "workflow/run/open_run.h"

/* Draws `size` of the run's answers, or all of them, reviewed or not. Until there are more answers
 * or subjects, a further draw can only enlarge the sample, so that nobody draws until the result
 * pleases. It keeps what was drawn and frozen, and is recorded whole like any other. */
bool audit_draw(OpenRun *open_run, size_t size, GRand *rng);

/* Whether the latest draw was made from all the run's answers, for all their subjects. */
bool audit_covers_run(const OpenRun *open_run);

/* The drawn answers that await review. */
size_t audit_count_pending(const OpenRun *open_run);

typedef struct {
    Corrected corrected;
    ObservationSet *frozen;
    Report *report; /* of those */
} AuditEstimate;

/* Refuses a run with no audit, or with one that is not fully reviewed. It borrows from the open
 * run, and its reviews from `counted`: the run's attempts, as the report has them. */
AuditEstimate *audit_estimate_new(const OpenRun *open_run, const ObservationSet *counted);
void audit_estimate_free(AuditEstimate *audited);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AuditEstimate, audit_estimate_free)
