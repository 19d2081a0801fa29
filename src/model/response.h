/* The serp, keyword and evidence records, in which captures are handed to other programs.
 * A sample needs only the core members. A measurement must also say where it came from. */
#pragma once

#include "model/search.h"

/* What every record opens with. */
typedef struct {
    bool sample;
    const char *question;
    const char *status;
    TextList limitations;
    const char *panel_version;
    const char *prompt_id;
} ResponseHead;

typedef struct {
    const char *adapter;
    const char *request_id;
    const char *surface;
    const char *model;
    const char *capture_id;
    const char *session_id;
    TextList evidence_refs;
} ResponseSource;

typedef struct {
    const char *country; /* these two repeat what was requested */
    const char *language;
    const Locale *requested;
    const Locale *confirmed;
} ResponseContext;

/* Where one attempt came from, and how it ended. */
typedef struct {
    const ResponseSource *source;
    Moment observed_at;
    const ResponseContext *context;
    const char *outcome;
    const char *reason;
} Provenance;

typedef struct {
    ResponseHead head;
    Provenance provenance;
    const SearchDepth *coverage;
    LIST_OF(OrganicResult) results;
} SerpRecord;

typedef struct {
    const char *label;
    Provenance provenance;
    const SearchDepth *coverage;
    Placing placing; /* its outcome is written as the provenance's */
    bool retried;
} KeywordObservation;

typedef struct {
    ResponseHead head;
    Locale locale;
    const Subject *subject;
    LIST_OF(KeywordObservation) observations;
} KeywordRecord;

typedef struct {
    const char *id;
    const char *url;
    const char *host;
    const char *title;
    const char *passage;
    Maybe cited;
} EvidenceSource;

typedef struct {
    Maybe searched;
    TextList search_queries;
} Retrieval;

typedef struct {
    ResponseHead head;
    Provenance provenance;
    const Retrieval *coverage;
    const char *answer;
    LIST_OF(EvidenceSource) sources;
    Maybe sources_known;
    TextList claim_refs;
    LIST_OF(CaptureClaim) claims;
} EvidenceRecord;

extern const Shape SERP_SHAPE, KEYWORD_SHAPE, EVIDENCE_RECORD_SHAPE;

typedef struct {
    const char *name;
    const Shape *shape; /* of a struct that begins with a ResponseHead */
    /* Holds a well-shaped record against the rules that its shape cannot state. */
    void (*check)(const void *record, Check *check);
} ResponseKind;

/* NULL when there is none of that name. */
const ResponseKind *response_kind_named(const char *name);
/* Lends the JSON of a sample record. */
const char *response_example(const ResponseKind *kind);
