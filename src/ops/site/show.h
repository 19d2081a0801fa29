/* The findings of the site, as a result. */
#pragma once

#include "ops/table.h"
#include "workflow/site/check.h"
#include "workflow/site/findings.h"

typedef struct {
    Access access;
    int64_t line; /* or 0 */
    const char *rule;
    const char *copy;
} ShownRuling;

typedef struct {
    ShownRuling ruling;
    TextList urls;
} ShownBlock;

typedef struct {
    const char *token, *owner, *engine;
    CrawlerPurpose purpose;
    ShownRuling home;
    int64_t allowed, blocked, unknown;
    LIST_OF(ShownBlock) blocks;
    int64_t answers;
} ShownCrawler;

typedef struct {
    PageFaultKind kind;
    const char *crawler, *evidence;
    const char *text;
} ShownFault;

typedef struct {
    const char *url;
    int64_t answers;
    PageState state;
    const char *reason; /* why it was not read, or NULL */
    Moment fetched_at;
    const char *copy;
} ShownFetch;

typedef struct {
    ShownFetch page;
    LIST_OF(ShownFault) faults;
} ShownOwnPage;

typedef struct {
    ShownFetch page;
    Moment last_read_at;
    bool is_in_sitemap;
} ShownDead;

typedef struct {
    ShownFetch page;
    int64_t gap_answers;
    Maybe names_client;
    TextList rivals;
    const char *verdict;
} ShownCited;

typedef struct {
    Moment checked_at;
    int64_t sourced; /* answers */
    LIST_OF(ShownCrawler) crawlers;
    LIST_OF(ShownOwnPage) own;
    LIST_OF(ShownDead) dead;
    LIST_OF(ShownCited) cited;
    int64_t unfetched; /* cited third-party pages */
    Basis basis;
} SiteShown;

typedef struct {
    SiteCheck check;
    SiteShown *findings; /* NULL in a dry run */
} SiteChecked;

extern const Shape SITE_SHOWN_OR_NULL_SHAPE;

/* Of the call's run. False after a problem. */
bool site_op_show(OpCall *call, SiteShown *shown);
