/* Each of the client's pages, from allowed through crawled and cited to visited. The stages only
 * stand side by side: nothing ties an answer to a request or a visitor. All lives in the arena. */
#pragma once

#include "measure/source_list.h"
#include "measure/traffic_sums.h"
#include "model/crawler.h"

/* One series of figures by page. Two are never added. */
typedef struct {
    TrafficView view; /* of crawls, a report's pages or landings, in that order */
    TrafficSeries series;
    TrafficFigure figure; /* the one that leads */
} FollowedColumn;

/* What a robots.txt says of one page to a search crawler or a user's fetcher. */
typedef struct {
    const Crawler *crawler;
    bool is_allowed;
    int64_t line;     /* the deciding one, or 0 */
    const char *rule; /* that line, or NULL */
} PageRuling;

typedef struct {
    const char *name;
    const char *url;
    LIST_OF(PageRuling) rulings; /* none until its robots.txt is read */
    Moment ruled_at;
    ObservationEntries answers; /* that cite it */
    const TrafficSum **sums;    /* for each column; NULL where that does not list the page */
} FollowedPage;

typedef struct {
    TrafficImports imports;
    const char *domain; /* the client's main site */
    Period period;      /* of the cycle's answers */
    size_t sourced;     /* its answers whose sources are known. With none, no citation is counted */
    LIST_OF(FollowedColumn) columns;
    LIST_OF(FollowedPage) pages; /* the most cited first, then the most visited */
    size_t foreign;              /* pages in the files that are on no site of the client's */
} FollowedPages;

/* Those that are cited or in a file, and the home page. It leaves the rulings to the caller. */
FollowedPages followed_pages_of(const Results *results, TrafficImports imports, const char *domain,
                                Arena *arena);
/* The tokens of the crawlers that may read it, or of those that may not. Never missing. */
TextList followed_page_crawlers(const FollowedPage *page, bool allowed, Arena *arena);
