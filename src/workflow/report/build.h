/* Builds the results of a report, a comparison or a trend. A ResultsOwner owns all that they point
 * to. */
#pragma once

#include "workflow/report/periods.h"
#include "workflow/report/scan_answers.h"
#include "workflow/review/audit.h"

/* With `rates_only`, a bare journal of more observations is not read for rivals and sources. */
enum { BARE_SCAN_MAX = 20000 };

typedef struct {
    Basis basis;
    const char *client_id; /* by default the run's first subject, else the panel's brand */
    bool pairs_unchanged;
    bool rates_only;        /* leaves out what only a page shows */
    bool leaves_out_late;   /* of a comparison; a report always does */
    bool needs_no_sample;   /* a report on the audited basis is of an earlier cycle */
    bool follows_sources;   /* a report also reads the sources of the cycle before */
    bool needs_steps;       /* what would leave the next steps out of a report is an error */
    bool needs_session_ids; /* for the exported tables */
} ResultsOptions;

typedef struct {
    Results results;

    Periods *periods;
    GPtrArray *reports; /* of the periods that are loaded, or only of the last */
    Comparison *comparison;
    AuditEstimate *audited;
    NameFinder *finder;
} ResultsOwner;

/* These take over the periods, any of which may be NULL after a problem. Each gives NULL after one.
 */
ResultsOwner *results_build_report(LoadedPeriod *period, ResultsOptions options, const Job *job);
ResultsOwner *results_build_comparison(LoadedPeriod *before, LoadedPeriod *after,
                                       ResultsOptions options, const Job *job);
/* Over a run and the cycles before it. */
ResultsOwner *results_build_trend_until(LoadedPeriod *latest, ResultsOptions options,
                                        const Job *job);
/* Over these runs. One alone stands for itself and the cycles before it. */
ResultsOwner *results_build_trend(TextList dirs, ResultsOptions options, const Job *job);

/* Makes the figures lead to each run's pages in the workbench. The texts are borrowed. */
typedef const char *(*RunAddress)(const char *dir, void *context);
void results_set_addresses(ResultsOwner *owner, RunAddress address_of, void *context);
/* The answers that await review, in all the periods. */
size_t results_count_pending(const ResultsOwner *owner);

void results_owner_free(ResultsOwner *owner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultsOwner, results_owner_free)
