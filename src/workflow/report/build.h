/* Gathers the dossier of a report, a comparison or a trend, and owns all that is in it. */
#pragma once

#include "workflow/report/history.h"
#include "workflow/report/scan_answers.h"
#include "workflow/review/audit.h"

typedef struct {
    Basis basis;
    const char *client_id; /* by default the run's first subject, else the panel's brand */
    bool pairs_unchanged;
    bool rates_only; /* leaves out what only a page shows */
} Inquiry;

typedef struct {
    Dossier dossier;

    History *history;
    GPtrArray *reports; /* one for each period, or only for the last */
    Comparison *comparison;
    Audited *audited;
    NameFinder *finder;
} Gathered;

/* These take over the periods, any of which may be NULL after a problem. Each gives NULL after one.
 */
Gathered *gather_report(Measured *period, Inquiry inquiry, const Job *job);
Gathered *gather_comparison(Measured *before, Measured *after, Inquiry inquiry, const Job *job);
/* One run stands for itself and the cycles before it. */
Gathered *gather_trend(TextList dirs, Inquiry inquiry, const Job *job);

void gathered_free(Gathered *gathered);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gathered, gathered_free)
