/* The conditions of an attempt: where the question was asked, and how. Answers given under
 * different conditions are never pooled. */
#pragma once

#include "base/json/shape.h"

#define SURFACE_CHATGPT "chatgpt_search"
#define SURFACE_PERPLEXITY "perplexity"
#define SURFACE_AI_MODE "google_ai_mode"
#define SURFACE_OVERVIEWS "google_ai_overviews"
#define MODEL_NOT_DISCLOSED "not_disclosed"

typedef enum { METHOD_PUBLIC_INTERFACE, METHOD_API } CollectionMethod;

typedef enum {
    CONTEXT_FRESH_LOGGED_OUT,
    CONTEXT_FRESH_LOGGED_IN,
    CONTEXT_EXISTING_CONVERSATION,
    CONTEXT_API_STATELESS,
    CONTEXT_API_STATEFUL,
    CONTEXT_UNKNOWN,
} SessionContext;

typedef enum {
    LOCATION_UNAVAILABLE,
    LOCATION_ACCOUNT_SETTING,
    LOCATION_EXPLICIT_UI,
    LOCATION_OTHER_RECORDED,
} LocationMethod;

/* NULL-terminated, and indexed by the enums above. */
extern const char *const METHOD_NAMES[], *const CONTEXT_NAMES[], *const LOCATION_NAMES[];
extern const char *const PUBLIC_SURFACES[];

typedef struct {
    const char *surface;
    const char *model;
    CollectionMethod method;
    SessionContext context;
    const char *country; /* observed, or NULL */
    LocationMethod location;
} Conditions;

extern const Shape SURFACE_SHAPE, METHOD_SHAPE, CONTEXT_SHAPE, COUNTRY_SHAPE, LOCATION_SHAPE;

bool surface_is_valid(const char *surface);
bool surface_is_api(const char *surface);
/* The name that people know: "Google AI Mode", "ChatGPT (API)", or with a configuration that the
 * user named, "ChatGPT (API, quick)". It is the same in every language, and is never freed. */
const char *surface_label(const char *surface);
/* The same, with any configuration that tells it from another of `surfaces`. */
const char *surface_label_among(const char *surface, TextList surfaces);

/* A country as people and services write it, in capitals: "uk" gives "GB". NULL gives NULL. It may
 * still be no code. */
const char *country_code(const char *written, Arena *arena);

/* Reports conditions that contradict each other. */
void conditions_check(const Conditions *conditions, Check *check);
int conditions_compare(const Conditions *a, const Conditions *b);
/* Text that only the same conditions share. The caller frees it. */
char *conditions_key(const Conditions *conditions);
