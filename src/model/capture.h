/* A capture is one attempt as it was collected, before any label: a line of captures.jsonl.
 * Whatever nobody recorded stays null. */
#pragma once

#include "model/observation.h"

typedef enum {
    OUTCOME_FAILED, /* first, so that a capture that nothing filled in is never an answer */
    OUTCOME_ANSWERED,
    OUTCOME_NO_OVERVIEW,
    OUTCOME_UNAVAILABLE,
    OUTCOME_EMPTY, /* a success with no answer, or no results */
    OUTCOME_TRUNCATED,
    OUTCOME_REFUSED,
} Outcome;
extern const char *const OUTCOME_NAMES[];

/* The status of the observations that such a capture becomes. */
Status outcome_status(Outcome outcome);
/* The reverse, as far as an observation records it. */
Outcome outcome_of_status(Status status, bool no_overview);

/* Each is NULL where it is unknown. */
typedef struct {
    const char *country; /* two capitals */
    const char *language;
    const char *device;
} Locale;

typedef struct {
    const char *id;   /* "s1", "s2"… */
    const char *url;  /* a sound http(s) link, in ASCII; NULL when there is none */
    const char *host; /* of the real destination, "www." kept; NULL when that is unknown */
    const char *title;
    const char *passage;
    bool cited; /* shown as support for the answer, and not merely retrieved */
} CaptureSource;

/* A stretch of the answer that the service ties to sources. */
typedef struct {
    const char *text;
    TextList source_ids;
} CaptureClaim;

typedef struct {
    int64_t position;
    const char *title;
    const char *url;
    const char *host;
} OrganicResult;

/* How deep the search results were read. */
typedef struct {
    int64_t depth; /* results */
    int64_t pages;
    bool partial; /* some page that was asked for did not come */
} SearchDepth;

typedef struct {
    const char *adapter;    /* the format that it was read from, or "manual" */
    const char *request_id; /* the service's own, or NULL */
} Supplier;

typedef struct {
    Locale requested;
    Locale confirmed; /* an echo of the request confirms nothing */
} CaptureContext;

typedef struct {
    /* Set when it is filed. */
    const char *id;
    const char *session_id;
    int64_t session_number; /* which independent repeat of its question and surface, from 1 */
    const char *prompt_id;
    bool sample;
    TextList evidence_refs;

    /* Set by whoever reads the reply or paste, as far as that says. */
    Moment observed_at;
    Conditions conditions; /* its `country` is not used: see capture_conditions */
    Supplier source;
    CaptureContext context;
    Outcome outcome;
    const char *reason; /* why it is not an answer */
    const char *text;   /* the whole answer, as Markdown */
    Maybe searched;
    TextList search_queries; /* missing when the reply does not say */
    LIST_OF(CaptureSource) sources;
    Maybe sources_known; /* no where they were not obtained, and otherwise left out */
    LIST_OF(CaptureClaim) claims;
    LIST_OF(OrganicResult) organic; /* missing when not obtained; empty for an empty page */
    SearchDepth *coverage;
    TextList limitations; /* sentences */
    const char *provider; /* a JSON object of the service's own members, or NULL */
} Capture;

extern const Shape CAPTURE_SHAPE, LOCALE_SHAPE, DEPTH_SHAPE;

/* A capture with nothing known: no surface, an undisclosed model, an unknown context. */
Capture capture_blank(void);

/* Holds a well-shaped capture against the rules that concern it alone. */
void capture_check(const Capture *capture, const Panel *panel, Check *check);

/* Its conditions, with the country that was confirmed. */
Conditions capture_conditions(const Capture *capture);
/* Whether it is an answer whose sources were not obtained, and so enters no citation figure. */
bool capture_sources_are_unknown(const Capture *capture);
bool capture_cites_any(const Capture *capture);
/* The distinct links of its cited sources: an observation's sourceUrls. */
TextList capture_cited_urls(const Capture *capture, Arena *arena);
