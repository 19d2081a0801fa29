/* The rows of one series of traffic, narrowed and added up. All of it lives in the arena. */
#pragma once

#include "model/traffic_series.h"

typedef enum {
    FIGURE_REQUESTS,
    FIGURE_FAILED, /* requests with a status of 400 or more */
    FIGURE_SESSIONS,
    FIGURE_VISITORS,
    FIGURE_LEAST_VISITORS, /* of the largest row, where several count only visitors */
    FIGURE_KEY_EVENTS,
    FIGURE_IMPRESSIONS,
    FIGURE_CLICKS,
    FIGURE_CITATIONS,
    TRAFFIC_FIGURES,
} TrafficFigure;

extern const char *const TRAFFIC_FIGURE_NAMES[];

typedef struct {
    const char *who;  /* a crawler, an assistant, a day or a query */
    const char *page; /* as link_page_name gives it, or NULL */
    int64_t status;
    const char *last_day;            /* or NULL */
    double figures[TRAFFIC_FIGURES]; /* NaN where blank */
} TrafficSum;

/* The largest first, but days in their order. */
typedef LIST_OF(TrafficSum) TrafficSums;

/* What tells two sums apart. */
enum { BY_WHO = 1, BY_PAGE = 2, BY_STATUS = 4 };

typedef struct {
    TrafficView view;
    unsigned by;
    const char *domain; /* on which a bare path lies */
    const char *who;    /* these two narrow it, unless they are NULL */
    const char *page;
} TrafficQuery;

TrafficSums traffic_sums(TrafficImports parts, TrafficQuery query, Arena *arena);
/* The first of its figures that is not blank, or NaN. */
double traffic_sum_size(const TrafficSum *sum);
/* Whether some sum has that figure. */
bool traffic_sums_have(TrafficSums sums, TrafficFigure figure);

/* The imports with a day in these months, like "2026-09". None is cut to fit. */
TrafficImports traffic_in_months(TrafficImports imports, const char *first, const char *last,
                                 Arena *arena);
