/* Drawing an audit, and turning its reviews into an estimate. */
#pragma once

#include "measure/corrected.h"
#include "workflow/run/open_run.h"

/* Draws `size` of the run's answers, or all of them, reviewed or not. Drawing again is refused
 * until there are more answers or subjects, so that nobody draws until the result pleases. */
bool auditing_draw(Study *study, size_t size, GRand *dice);

/* The drawn answers that await review. */
size_t auditing_count_pending(const Study *study);

typedef struct {
    Corrected corrected;
    Attempts *frozen;
    Report *report; /* of those */
} Audited;

/* Refuses a run with no audit, or with one that is not fully reviewed. It borrows from the study.
 */
Audited *audited_new(const Study *study);
void audited_free(Audited *audited);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Audited, audited_free)
