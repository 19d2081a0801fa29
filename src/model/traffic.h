/* What one analytics export, AI report or access log says about a site.
 *
 * A figure is NaN where the file leaves it blank or has no such column, so start a row from its
 * BLANK_ value. Days are like "2026-09-10". The rows of one list of one import never overlap, and
 * may be added. For sums over several imports, see model/traffic_series.h. */
#pragma once

#include "base/json/shape.h"
#include "base/moment.h"

#include <math.h>

typedef enum {
    ORIGIN_GA4,
    ORIGIN_MATOMO,
    ORIGIN_PLAUSIBLE,
    ORIGIN_LOG,
    ORIGIN_SEARCH_CONSOLE,    /* ordinary search: only its queries are kept, and it is not AI */
    ORIGIN_SEARCH_CONSOLE_AI, /* the Generative AI report */
    ORIGIN_BING_AI,
} TrafficOrigin;

extern const char *const TRAFFIC_ORIGIN_NAMES[];
/* "Google Analytics", in the thread's language. */
const char *traffic_origin_title(TrafficOrigin origin);
/* A sentence on what its figures cover and leave out, in the thread's language. */
const char *traffic_origin_coverage(TrafficOrigin origin);

/* A `page` is a path like "/pricing", or a whole address. It has no query string. */
typedef struct {
    const char *assistant; /* an id of model/assistant.h */
    const char *page;      /* where they landed, or NULL */
    const char *day;       /* or NULL */
    double sessions;       /* in a log, the requests for a page that name the assistant */
    double visitors;       /* one may be in several rows, so never add these: see ReferralSum */
    double key_events;
} Referral;
#define BLANK_REFERRAL ((Referral){.sessions = NAN, .visitors = NAN, .key_events = NAN})

typedef struct {
    const char *crawler; /* the token that the user agent claims */
    const char *page;
    const char *day;
    int64_t status; /* 0 when the log has none */
    int64_t requests;
} CrawlerVisits;

/* Two logs that share no more time than this are both in a sum. */
#define LOG_EDGE (5 * MICROS_A_MINUTE)

/* A counted request within LOG_EDGE of a log's start or end, which the next log may hold too. */
typedef struct {
    Moment at;
    const char *who;  /* a crawler's token or an assistant's id */
    const char *page; /* empty where its row has none */
    int64_t status;   /* as in its row, so 0 for an arrival */
} EdgeRequest;

/* A row of an engine's own report. */
typedef struct {
    const char *name; /* the day (or the first of a week), the page or the query */
    double impressions, clicks, citations;
} ReportedRow;
#define BLANK_REPORTED_ROW ((ReportedRow){.impressions = NAN, .clicks = NAN, .citations = NAN})

typedef LIST_OF(Referral) Referrals;
typedef LIST_OF(CrawlerVisits) Crawls;
typedef LIST_OF(ReportedRow) ReportedRows;
typedef LIST_OF(EdgeRequest) EdgeRequests;

/* A list is missing where the file has no such table, and empty where that has no row of ours. */
typedef struct {
    const char *id;   /* a digest of all but the file's name and the time of the import */
    const char *file; /* its name, without folders */
    Moment imported_at;
    TrafficOrigin origin;
    const char *scope;     /* the property, segment, filter or hosts that the file names, or NULL */
    const char *from, *to; /* both days are included */
    Moment first, last;    /* of a log's lines, since two logs may share a day and no line */
    bool by_first_visit;   /* a visitor's source is that of their first visit ever */
    Referrals referrals;
    Crawls crawls;
    ReportedRows days; /* these give a report's total; its pages may add up to more */
    ReportedRows pages;
    ReportedRows queries;
    EdgeRequests edges; /* they are in the rows too, and are no part of the id */
} TrafficImport;

typedef LIST_OF(TrafficImport) TrafficImports;

extern const Shape TRAFFIC_IMPORT_SHAPE;

/* `sum` and `figure` added, where a blank adds nothing and two blanks stay blank. */
static inline double figure_add(double sum, double figure) {
    return isnan(sum) ? figure : isnan(figure) ? sum : sum + figure;
}

/* The key that link_page_name gives a row's page, on the site `domain` where it is only a path.
 * NULL when it names no page. */
const char *traffic_page_key(const char *page, const char *domain, Arena *arena);
