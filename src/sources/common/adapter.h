/* An adapter knows one service: a question goes out as requests, and the replies come back as a
 * capture. It does no I/O and never sees a key, so a saved reply and a live one take one path. */
#pragma once

#include "model/engine.h"
#include "sources/common/format.h"

/* One attempt. For a saved reply `engine` is NULL. */
typedef struct {
    const Engine *engine;
    const Prompt *prompt;
    const char *surface;    /* NULL where a saved reply is left to say */
    LIST_OF(Reply) replies; /* so far. One whose transfer failed has no bytes and the status 0 */
} Exchange;

typedef struct {
    const char *path; /* from the base URL on, like "/responses"; any query is already encoded */
    const char *body; /* JSON to POST; NULL for a GET */
    TextList headers; /* like "anthropic-version: 2023-06-01", besides the key and content type */
} Request;

typedef enum {
    ADVICE_SETTLED, /* an answer, or a failure that asking again at once would not mend */
    ADVICE_RETRY,   /* a passing fault */
    ADVICE_WAIT,    /* a rate limit or an overload: the whole engine pauses, then retries */
    ADVICE_STOP,    /* a bad key, spent credit, or settings that fail for every question */
} Advice;

/* What a service charged, as far as it says. */
typedef struct {
    int64_t input_tokens;
    int64_t output_tokens;
    bool has_tokens;
    double dollars;
    bool has_cost;
} Usage;

typedef struct {
    Advice advice;
    Usage usage;
} ReplyVerdict;

typedef enum {
    KEY_BEARER,
    KEY_HEADER, /* x-api-key */
    KEY_QUERY,  /* api_key= */
    KEY_BASIC,  /* two variables: login and password */
} KeyStyle;

typedef struct {
    const char *name;
    const char *base_url;
    KeyStyle key_style;
    const char *key_variables[2];
    bool key_optional;
    const char *const *surfaces; /* a vendor's public surfaces, NULL-terminated; NULL for an API */
    int follow_ups_max;          /* the requests that one attempt may need besides its pages */
    bool asks_each_page;         /* each page of search results is a request */

    /* Reports, under `engine-settings`, a setting that it needs and lacks, or that it cannot
     * honour, for some question of the panel. Nothing is ever silently ignored. */
    void (*check)(const Engine *engine, const Panel *panel, Check *check);
    /* The first request, or the next: a continuation, a follow-up, a further page. False when the
     * exchange is over. The request lives in `arena`. */
    bool (*request)(const Exchange *exchange, Request *request, Arena *arena);
    /* Fills a blank capture from one reply or more, whatever they hold, also when the exchange was
     * cut short. `context.requested` is what was really sent. Where the first transfer failed it is
     * not called. */
    ReplyVerdict (*read)(const Exchange *exchange, Capture *capture, Arena *arena);

    /* For saved replies. Whether the JSON is in this service's form. */
    bool (*recognises)(const json_t *reply);
    /* Refuses one that answers another question or surface, or is not this service's. May be NULL.
     */
    bool (*admits)(const Reply *reply, Check *check);
    /* Blanks the credentials that the service puts in its replies. May be NULL. */
    void (*scrub)(GString *reply);
} Adapter;

/* Both are NULL-terminated. */
extern const Adapter *const ADAPTERS[];
extern const char *const ADAPTER_NAMES[];

/* NULL when there is no such adapter. */
const Adapter *adapter_named(const char *name);
/* The first of ADAPTERS that recognises a saved reply, or NULL. */
const Adapter *adapter_recognise(const Reply *reply);
