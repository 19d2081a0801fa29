/* A line of the journal of fetches: what one address gave at one time. */
#pragma once

#include "base/json/shape.h"
#include "base/moment.h"

typedef enum {
    FETCH_READ,       /* a status of 2xx */
    FETCH_DEAD,       /* 404 or 410 */
    FETCH_ERROR,      /* any other status; its body is kept, since it may be a challenge */
    FETCH_DISALLOWED, /* robots.txt keeps geoloop out, so the page was not asked for */
    FETCH_NOT_PUBLIC, /* it leads to no public address, so nothing was sent */
    FETCH_NO_HOST,    /* the host's name was not found, as also happens with no network */
    FETCH_FAILED,     /* no whole reply, or too many redirects */
} FetchOutcome;

typedef enum {
    FETCH_FOR_ROBOTS,
    FETCH_FOR_SITEMAP,
    FETCH_FOR_HOME,
    FETCH_FOR_OWN_CITED,
    FETCH_FOR_ACTION,
    FETCH_FOR_CITED, /* someone else's page */
    FETCH_FOR_CLAIM, /* someone else's page, cited beside a wrong claim */
} FetchPurpose;

typedef enum { FETCH_STAGE_PLANNED, FETCH_STAGE_LIVE } FetchStage;

extern const char *const FETCH_OUTCOMES[], *const FETCH_PURPOSES[], *const FETCH_STAGES[];

typedef struct {
    const char *id;
    FetchStage stage;
    Moment stage_at; /* when the action reached that stage, which may be long before the copy */
} FetchedAction;

typedef struct {
    const char *url;
    const char *final_url; /* where its redirects ended; NULL when there was none */
    Moment at;
    FetchPurpose purpose;  /* the first that applied */
    FetchedAction *action; /* or NULL */
    FetchOutcome outcome;
    int64_t status;    /* 0 when none came */
    const char *fault; /* in English, as a PHRASE; NULL when a whole reply came */
    /* Headers, each NULL or missing when it was not sent. */
    const char *content_type;
    const char *mitigated; /* Cf-Mitigated, by which Cloudflare marks a challenge */
    TextList robots_tags;  /* each X-Robots-Tag */
    TextList links;        /* each Link */
    const char *evidence;  /* the body, decompressed; NULL when none was kept */
    bool is_cut;           /* the body went on past the limit, so what it lacks proves nothing */
    const char *dir;       /* that `evidence` is relative to; not stored */
} FetchedPage;

extern const Shape FETCHED_PAGE_SHAPE;
