/* What the latest copy of each fetched page shows. A copy is parsed once, and the result is kept in
 * RUN/summary-pages.cache (store/cache_file.h) for as long as the tracked brands stay the same. */
#pragma once

#include "model/roster.h"
#include "site/examined_page.h"
#include "suggest/page_names.h"
#include "workflow/site/fetches.h"

typedef LIST_OF(const uint64_t) SitemapHashes;

typedef struct {
    ExaminedPages pages;                /* without the robots.txt files and the sitemaps */
    LIST_OF(PageStatements) statements; /* about the client, for each of `pages` */
    LIST_OF(SitemapHashes) sitemaps;
} PageReadings;

/* They live in `arena`, and borrow the fetches. False when the job was stopped. */
bool page_readings_of(const History *history, const Roster *roster, const Fetches *fetches,
                      PageReadings *readings, Arena *arena, const Job *job);

/* Whether a sitemap lists the page of that name. */
bool page_readings_list(const PageReadings *readings, const char *name);

/* Tells one fetch from another, in a cache. */
uint64_t fetched_page_key(const FetchedPage *fetch);
/* One copy, loaded and parsed now. */
PageReading fetched_page_read(const FetchedPage *fetch, PageState *state, Arena *arena);
/* Its body as fetches_load_body gives it, with no problem reported for a lost one. */
const char *fetched_page_body(const FetchedPage *fetch, size_t *length, Arena *arena);
