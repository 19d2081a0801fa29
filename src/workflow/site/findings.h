/* What is made of a client's stored fetches. Nothing here uses the network.
 *
 *     SiteFindings findings;
 *     site_findings_read(history, roster, results->citations, &findings, arena, job);
 *
 * Each page is parsed once, and what it showed is kept in a disposable cache. */
#pragma once

#include "measure/citations.h"
#include "model/crawler.h"
#include "workflow/site/readings.h"

typedef enum {
    ACCESS_UNKNOWN, /* its robots.txt was not fetched, or gave geoloop no reply or a challenge */
    ACCESS_ALLOWED,
    ACCESS_BLOCKED,
} Access;
extern const char *const ACCESS_NAMES[];

typedef struct {
    Access access;
    const FetchedPage *robots; /* or NULL */
    int64_t line;              /* the deciding one, from 1; 0 where none decides */
    const char *rule;          /* that line as it is written, or NULL */
} AccessRuling;

/* One of the client's pages: the home page, those that are cited, and those of actions. */
typedef struct {
    const char *name;
    const char *url;
    bool is_home;
    ObservationEntries answers;   /* that cite it */
    const ExaminedPage *examined; /* NULL when it was never fetched */
} OwnPage;

typedef LIST_OF(const OwnPage *) OwnPages;

/* Those that cite any of them, each once. */
ObservationEntries own_pages_answers(OwnPages pages, Arena *arena);

/* One line that keeps a crawler out, or a robots.txt that fails with 5xx. */
typedef struct {
    AccessRuling ruling;
    OwnPages pages;
} CrawlerBlock;

/* Of the home page and the cited pages. A blocked training crawler is a choice, and no fault. */
typedef struct {
    const Crawler *crawler;
    AccessRuling home;
    OwnPages allowed, blocked, unknown;
    LIST_OF(CrawlerBlock) blocks; /* `blocked`, by what decides */
    ObservationEntries answers;   /* of any engine, that cite a blocked page; each once */
} CrawlerAccess;

typedef struct {
    const OwnPage *page;
    /* With neither of these, nothing shows that it ever existed, so it may be invented. */
    const FetchedPage *last_read;
    bool is_in_sitemap;
} DeadAddress;

typedef struct RobotsFiles RobotsFiles;

typedef struct {
    Fetches fetches;
    Moment checked_at;               /* of the last check; missing when there was none */
    ExaminedPages pages;             /* everyone's. See examined_pages_find */
    OwnPages own;                    /* the home page, then the most cited first */
    LIST_OF(CrawlerAccess) crawlers; /* in the data file's order; empty before the first check */
    LIST_OF(DeadAddress) dead;       /* own and cited, the most cited first */
    OwnPages faulty;                 /* the other own pages that have faults */
    PageReadings readings;
    RobotsFiles *robots;
} SiteFindings;

/* All of it lives in `arena`, and borrows `citations`, which may be NULL. False after a problem. */
bool site_findings_read(const History *history, const Roster *roster, const Citations *citations,
                        SiteFindings *findings, Arena *arena, const Job *job);

/* The same, from the fetches that were made before `end`. */
bool site_findings_read_before(const History *history, Micros end, const Roster *roster,
                               const Citations *citations, SiteFindings *findings, Arena *arena,
                               const Job *job);

/* For any address on a host of the client's, whether or not the page itself was fetched. */
AccessRuling site_findings_access(const SiteFindings *findings, const Crawler *crawler,
                                  const char *url);

typedef struct {
    const ExaminedPage *page;
    const char *passage;
} ClaimCarrier;

typedef LIST_OF(ClaimCarrier) ClaimCarriers;

/* The fetched pages, the client's own too, that say the same of the client as a ClaimGroup's gist,
 * by the rules that group claims. */
ClaimCarriers site_findings_carriers(const SiteFindings *findings, const Gist *gist, Arena *arena);
