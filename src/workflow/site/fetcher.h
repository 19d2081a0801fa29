/* Fetches pages for a client, politely, and records each (workflow/site/fetches.h).
 *
 * 1. It asks for nothing that the site's robots.txt forbids to geoloop, after a redirect too.
 * 2. It makes one request at a time, with a pause on each site, and none after a status of 429.
 * 3. It records nothing until some site has replied, so that working with no network hides no
 *    earlier reading.
 *
 * It borrows the history and the job. */
#pragma once

#include "site/robots.h"
#include "workflow/site/fetches.h"

typedef struct Fetcher Fetcher;

typedef struct {
    const char *url;
    FetchPurpose purpose;
    LIST_OF(FetchedAction) actions; /* the page is recorded once for each */
} FetchTarget;

typedef struct {
    FetchedPage page;
    const char *body; /* NULL when none came */
    size_t length;
} Fetched;

/* It starts no request after `time_allowed`. */
Fetcher *fetcher_new(const History *history, Micros time_allowed, const Job *job);
void fetcher_free(Fetcher *fetcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fetcher, fetcher_free)

/* The result lives until the next call. NULL after a problem: a page that cannot be read is none.
 */
const Fetched *fetcher_get(Fetcher *fetcher, const FetchTarget *target);
/* The rules that govern a web address, fetched once. NULL after a problem. */
const Robots *fetcher_robots(Fetcher *fetcher, const char *url);

bool fetcher_had_reply(const Fetcher *fetcher);
bool fetcher_is_late(const Fetcher *fetcher);

/* Why a page was not read, as a PHRASE with no full stop. */
const char *fetched_page_reason(const FetchedPage *page, Arena *arena);
