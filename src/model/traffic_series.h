/* Which traffic figures may be added: those of one origin, one scope and one way of counting, whose
 * periods do not overlap. Every sum over several imports goes through here. */
#pragma once

#include "model/traffic.h"

/* What a sum is about. Only the imports that have it take part. */
typedef enum {
    VIEW_REFERRALS,
    VIEW_LANDINGS, /* referrals with their pages */
    VIEW_CRAWLS,
    VIEW_REPORT_DAYS,
    VIEW_REPORT_PAGES,
    VIEW_QUERIES,
} TrafficView;

typedef struct {
    TrafficOrigin origin;
    const char *scope;
    const char *from, *to;
    bool has_gaps;           /* some day in between is in none of its parts */
    TrafficImports parts;    /* oldest first; their rows may all be added */
    size_t repeats;          /* requests that two logs hold, and that the later one's rows lack */
    TrafficImports left_out; /* they overlap a part that is longer, or as long and newer */
} TrafficSeries;

typedef LIST_OF(TrafficSeries) TrafficSeriesList;

/* In the order of origins. Two series are never added to each other. */
TrafficSeriesList traffic_series(TrafficImports imports, TrafficView view, Arena *arena);

typedef struct {
    const char *assistant;
    double sessions, key_events;
    double visitors;       /* blank where it would take a sum, which could count someone twice */
    double least_visitors; /* those of its largest row, of whom there were at least as many */
} ReferralSum;

typedef LIST_OF(ReferralSum) ReferralSums;

/* By assistant, the most visits first. `parts` are those of a series, or a single import. */
ReferralSums traffic_sum_referrals(TrafficImports parts, Arena *arena);
/* The total of their days. Its name is NULL. */
ReportedRow traffic_sum_days(TrafficImports parts);
