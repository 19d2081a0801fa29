/* The two occasions on which pages are fetched: a check of the site, and a step of an action.
 * Neither happens for sample data, whose addresses are invented. */
#pragma once

#include "workflow/site/targets.h"

typedef struct {
    const char *url;
    FetchPurpose purpose;
    const char *outcome; /* one of FETCH_OUTCOMES; NULL in a dry run */
    int64_t status;      /* or 0 */
    const char *reason;  /* a PHRASE; NULL when it was read */
} CheckedPage;

typedef struct {
    LIST_OF(CheckedPage) pages; /* robots.txt is not among them */
    int64_t read;
    int64_t left_out; /* for a limit on pages or on time */
    bool is_dry_run;
} SiteCheck;

typedef struct {
    TargetLimits limits;
    bool is_dry_run; /* lists the pages, and sends nothing */
} SiteCheckOptions;

/* What was fetched before a failure or a stop is kept. The result lives in `arena`. */
bool site_check(const Run *run, const Panel *panel, SiteCheckOptions options, SiteCheck *check,
                Arena *arena, const Job *job);

/* Keeps the page of an action that has just been planned or has gone live, if that is asked for or
 * the client has checks switched on. The step stands in any case, so this only warns. */
void site_keep_action_page(const Run *run, const Panel *panel, const Action *action, bool is_asked,
                           const Job *job);
