/* The result of traffic.pages. */
#pragma once

#include "measure/traffic_sums.h"

typedef struct {
    TextList allowed, blocked;
    Moment read_at;
} PageAllowance;

typedef struct {
    int64_t answers, of;
    Moment from, to;
} PageCiting;

typedef struct {
    TrafficSeries series;
    bool by_first_visit;
    TextList imports;
    double figures[TRAFFIC_FIGURES];
} PageCounts;

typedef LIST_OF(PageCounts) PageCountsList;

typedef struct {
    const char *name;
    PageAllowance *allowance;
    PageCiting *citing;
    PageCountsList crawled, reported, visited;
} ShownPage;

typedef struct {
    LIST_OF(ShownPage) pages;
    int64_t total, foreign;
} PagesResult;
