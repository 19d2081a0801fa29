/* The crawlers of answer engines, from data/crawlers.txt. They last as long as the program. */
#pragma once

#include "base/json/shape.h"

typedef enum {
    CRAWLER_SEARCH,   /* gathers the pages that an engine can cite */
    CRAWLER_USER,     /* fetches a page while somebody asks */
    CRAWLER_TRAINING, /* blocking it is a choice, and no fault */
} CrawlerPurpose;

/* NULL-terminated. */
extern const char *const CRAWLER_PURPOSE_NAMES[];

typedef struct {
    const char *token; /* as robots.txt names it, like "OAI-SearchBot" */
    const char *owner;
    const char *engine; /* like "ChatGPT"; NULL when it serves none */
    CrawlerPurpose purpose;
    Maybe obeys;         /* robots.txt, always */
    bool is_in_logs;     /* false for a name that only robots.txt knows */
    bool also_trains;    /* its search cannot be allowed without allowing training */
    const char *follows; /* the token whose group it obeys when it has none, or NULL */
    TextList surfaces;   /* for crawler_serves */
} Crawler;

typedef LIST_OF(const Crawler) Crawlers;

/* Those of one engine are neighbours. */
Crawlers crawlers_all(void);
/* In any case. NULL when there is none. */
const Crawler *crawler_named(const char *token);
/* Whether answers on `surface` depend on what this crawler may read. */
bool crawler_serves(const Crawler *crawler, const char *surface);
