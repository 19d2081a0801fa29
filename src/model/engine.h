/* An engine is a service that collects one surface unattended: an adapter, and its settings. It
 * never holds a key. */
#pragma once

#include "model/capture.h"

enum { ENGINE_CONCURRENCY_MAX = 256, ENGINE_PAGES_MAX = 20, ENGINE_TIMEOUT_MAX = 3600 };

#define KEY_SOURCE_STORED "stored"

/* All but the first three may be NULL or 0, which leaves them to the question or the adapter. */
typedef struct {
    const char *name;
    const char *adapter;
    const char *surface;
    const char *model;
    const char *country;
    const char *language;
    const char *location; /* a place, as the service names it */
    const char *device;
    int64_t pages;     /* of search results */
    const char *extra; /* a JSON object of further request members */
    const char *base_url;
    const char *key_variable; /* in place of the adapter's usual one */
    const char *key_source;   /* KEY_SOURCE_STORED, where no variable may be read for it */
    int64_t concurrency;
    int64_t per_minute;
    int64_t timeout; /* seconds */
    UnknownMembers unknown;
} Engine;

typedef LIST_OF(Engine) Engines;

extern const Shape ENGINE_SHAPE, ENGINE_OR_NULL_SHAPE, ENGINES_SHAPE;

/* Each gives NULL when there is none. */
const Engine *engines_find(Engines engines, const char *name);
const Engine *engines_owner(Engines engines, const char *surface);
/* The same as engines_find, reporting an unknown name. */
const Engine *engines_check_find(Engines engines, const char *name, Check *check);

/* Whether a member of this name would hold a key or a password. */
bool engine_is_key_name(const char *name);
/* Reports such a member among those that a user added to the object at `pointer`. */
void engine_check_no_key(UnknownMembers members, const char *pointer, Check *check);

/* Reports two engines with one name or one surface, and one that holds a key. */
void engines_check(Engines engines, Check *check);

/* What the engine would ask for: its own settings, else the question's market and language. A
 * market that is not a country gives none. */
Locale engine_locale(const Engine *engine, const Prompt *prompt);
