/* What the operations on traffic share, and their results. */
#pragma once

#include "model/traffic_series.h"
#include "ops/input.h"
#include "ops/table.h"
#include "workflow/traffic/store.h"

typedef struct {
    const char *page;
    double sessions, key_events;
} ShownLanding;

typedef struct {
    ReferralSum sum;
    TrafficImport of;
    LIST_OF(ShownLanding) landings;
} ShownReferral;

typedef struct {
    const char *crawler;
    int64_t requests, errors;
    TrafficImport of;
} ShownCrawler;

typedef struct {
    ReportedRow total;
    TrafficImport of;
} ShownReport;

typedef struct {
    TrafficImport of;
    bool is_new;
} ShownImport;

/* Each figure is of one import. */
typedef struct {
    LIST_OF(ShownImport) imports;
    LIST_OF(ShownReferral) referrals;
    LIST_OF(ShownCrawler) crawlers;
    LIST_OF(ShownReport) reports;
} TrafficResult;

extern const Shape TRAFFIC_SHOWN_SHAPE, TRAFFIC_IMPORTED_SHAPE;

/* That of the call's run, or of a client that has no run yet. The call owns it. NULL after a
 * problem. */
const History *traffic_op_history(OpCall *call);

void traffic_op_describe(TrafficImports imports, TrafficResult *result, Arena *arena);
