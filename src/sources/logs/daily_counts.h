/* A log's requests, counted by day and page in bounded memory. Days are those of UTC. */
#pragma once

#include "model/traffic.h"

/* A request that would pass one of the first three is counted under no page. */
enum {
    LOG_PATH_BYTES_MAX = 500,
    LOG_PAGES_MAX = 20000,
    LOG_ROWS_WITH_PAGE_MAX = 100000,
    LOG_ROWS_MAX = 150000,
};

/* Of the requests at each end of a log, only so many of the outermost are kept. */
enum { LOG_EDGE_REQUESTS_MAX = 5000 };

typedef struct DailyCounts DailyCounts;

typedef struct {
    const char *who; /* a crawler's token or an assistant's id, from their tables */
    bool is_crawler;
    int status; /* of a crawler's request */
    Micros at;
    const char *site; /* what goes before the path */
    const char *path;
    size_t path_length;
} CountedRequest;

DailyCounts *daily_counts_new(void);
void daily_counts_free(DailyCounts *counts);

/* False when it would pass LOG_ROWS_MAX. */
bool daily_counts_add(DailyCounts *counts, const CountedRequest *request);
size_t daily_counts_without_page(const DailyCounts *counts);
/* Adds its rows to the import's crawls, referrals and edges. The import has its times. */
void daily_counts_fill(DailyCounts *counts, TrafficImport *import, Arena *arena);
